// A room's settings, as the hall and the waiting room show them.
import type { ComputerLevel, Settings } from '../../src/index.ts';
import { COMPUTERS } from '../names.ts';

export const LEVELS = Object.keys(COMPUTERS) as ComputerLevel[];
const MODES = { survival: '생존전', score: '점수전', rounds: '라운드전' };

export function rulesOf({ mode, time_limit, dueum, banned_finals, items }: Settings): string {
  const bans = banned_finals.length > 0 && `${banned_finals.join('·')} 받침으로 끝내기 금지`;
  return [MODES[mode], `한 차례 ${time_limit}초`, dueum && '두음법칙', bans, items && '아이템']
    .filter(Boolean)
    .join(' · ');
}
