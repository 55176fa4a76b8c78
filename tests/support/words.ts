// What a well-read player knows: common words that leave the next player something to say.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { REPO } from '../../supabase/local/host.ts';

const lines = (file: string) =>
  readFileSync(join(REPO, 'data/dictionary', file), 'utf8')
    .trim()
    .split('\n');
const prohibited = new Set(lines('prohibited.txt'));
const startingWith = new Map<string, string[]>();
for (const [word, tier] of lines('words.tsv').map((line) => line.split('\t') as [string, string])) {
  const hasBannedFinal = [4, 8, 16].includes((word.charCodeAt(word.length - 1) - 0xac00) % 28);
  if (tier !== 'common' || hasBannedFinal || prohibited.has(word)) continue;
  startingWith.set(word[0]!, [...(startingWith.get(word[0]!) ?? []), word]);
}

export interface Board {
  last_character: string | null;
  words: string[];
}

/** Undefined if this player cannot think of one. */
export function wordFor({ last_character, words }: Board) {
  const isOpen = (word: string) => (startingWith.get(word.at(-1)!)?.length ?? 0) >= 60;
  return startingWith
    .get(last_character ?? '기')
    ?.find((word) => isOpen(word) && !words.includes(word));
}
