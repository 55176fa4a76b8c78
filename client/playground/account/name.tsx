// A player's name: choosing it, and finding out one that is only a nickname.
import type { JSX } from 'preact';
import type { Player } from '../../src/index.ts';
import { madang } from '../server/connection.ts';
import { useRead } from '../server/read.ts';

export function randomName(): string {
  const pick = (words: string[]): string => words[Math.floor(Math.random() * words.length)] ?? '';
  const number = 100 + Math.floor(Math.random() * 900);
  return (
    pick(['날쌘', '푸른', '졸린', '씩씩한', '느긋한', '배고픈']) +
    pick(['까치', '수달', '도깨비', '두루미', '삽살개']) +
    number
  );
}

/** Undefined until it is known. */
export function useOwnName({ id, name }: Player): string | undefined {
  const { reply } = useRead(
    (options) => madang.call('social', { action: 'names', playerIds: [id] }, options),
    id,
  );
  return name ?? reply?.players?.[0]?.name;
}

interface NameProps {
  name: string;
  onName: (name: string) => void;
}

export function NameField({ name, onName }: NameProps): JSX.Element {
  return (
    <label class="field">
      이름
      <input
        value={name}
        required
        autocomplete="off"
        spellcheck={false}
        onInput={({ currentTarget }) => onName(currentTarget.value)}
      />
    </label>
  );
}
