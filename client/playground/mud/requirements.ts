// The catalog's requirements in words. Whether a player meets one is the server's to say.
import type { Stats } from '../../src/index.ts';
import { STATS } from '../names.ts';
import { entriesOf } from '../parts/choices.tsx';

export function statsNeeded(stats: Partial<Stats>): string[] {
  return entriesOf(stats).map(([stat, least]) => `${STATS[stat]} ${least}`);
}

export function karmaNeeded(karma: number | undefined): string | false {
  return karma !== undefined && `카르마 ${karma} ${karma < 0 ? '이하' : '이상'}`;
}
