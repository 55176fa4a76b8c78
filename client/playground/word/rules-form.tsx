// The host's controls for a room's settings. Each change is sent at once, and the server says which will not do.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Final, Room, Settings } from '../../src/index.ts';
import { entriesOf } from '../parts/choices.tsx';
import { madang } from '../server/connection.ts';
import { CHAINS, DEAD_ENDS, LENGTHS, MODES } from './rules.ts';

const FINALS: Final[] = ['ㄴ', 'ㄹ', 'ㅁ'];

type KeysOf<Value> = {
  [Key in keyof Settings]: Settings[Key] extends Value ? Key : never;
}[keyof Settings];

export function RulesForm({ room }: { room: Room }): JSX.Element {
  const [unanswered, setUnanswered] = useState<Partial<Settings>[]>([]);
  const [refusal, setRefusal] = useState('');
  const shown: Settings = Object.assign({}, room.settings, ...unanswered);
  const change = async (settings: Partial<Settings>): Promise<void> => {
    setUnanswered((changes) => [...changes, settings]);
    const body = { action: 'settings', room_id: room.id, settings } as const;
    const saved = await madang.call('word-room', body, { untilSettled: true });
    setUnanswered((changes) => changes.filter((other) => other !== settings));
    setRefusal(saved.success ? '' : saved.message);
  };

  const choice = (
    key: KeysOf<string>,
    label: string,
    names: Record<string, string>,
  ): JSX.Element => (
    <label class="field">
      {label}
      <select
        value={shown[key]}
        onChange={({ currentTarget }) => change({ [key]: currentTarget.value })}
      >
        {entriesOf(names).map(([value, name]) => (
          <option value={value}>{name}</option>
        ))}
      </select>
    </label>
  );
  const amount = (
    key: KeysOf<number>,
    label: string,
    unit: string,
    usual: number[],
  ): JSX.Element => (
    <label class="field">
      {label}
      <select
        value={shown[key]}
        onChange={({ currentTarget }) => change({ [key]: Number(currentTarget.value) })}
      >
        {[...new Set([...usual, room.settings[key]])]
          .sort((a, b) => a - b)
          .map((value) => (
            <option value={value}>{value + unit}</option>
          ))}
      </select>
    </label>
  );
  const box = (label: string, isOn: boolean, flipped: Partial<Settings>): JSX.Element => (
    <label class="switch">
      <input type="checkbox" checked={isOn} onChange={() => change(flipped)} />
      {label}
    </label>
  );
  const flag = (key: KeysOf<boolean>, label: string): JSX.Element =>
    box(label, shown[key], { [key]: !shown[key] });
  const ban = (final: Final): JSX.Element => {
    const isBanned = shown.banned_finals.includes(final);
    const banned_finals = FINALS.filter((it) =>
      it === final ? !isBanned : shown.banned_finals.includes(it),
    );
    return box(`${final} 받침 끝 금지`, isBanned, { banned_finals });
  };

  return (
    <>
      <p class="lead">
        바꾸면 바로 적용됩니다. 친구와 컴퓨터는 <a href="#/room/seats">자리</a>에서 부릅니다.
      </p>
      <div class="fields">
        {choice('chain', '잇는 법', CHAINS)}
        {choice('word_length', '낱말 길이', LENGTHS)}
        {choice('mode', '승부', MODES)}
        {shown.mode === 'score' &&
          amount('game_seconds', '한 판의 시간', '초', [60, 120, 180, 300, 600, 1200, 1800])}
        {shown.mode === 'rounds' &&
          amount('rounds', '라운드 수', '라운드', [1, 2, 3, 5, 10, 20, 30, 50])}
        {amount('time_limit', '한 차례', '초', [15, 20, 30, 45, 60])}
        {amount('capacity', '정원', '명', [2, 3, 4, 5, 6, 7, 8])}
        {choice('dead_ends', '한방 낱말', DEAD_ENDS)}
      </div>
      <div class="fields">
        {flag('dueum', '두음법칙')}
        {flag('items', '아이템')}
        {flag('mission', '미션 글자')}
        {flag('dynamic_difficulty', '난이도 자동 조절')}
        {FINALS.map(ban)}
        {shown.mode !== 'survival' && flag('eliminate', '시간 초과 시 탈락')}
      </div>
      {refusal && (
        <p class="trouble sticky" role="alert">
          {refusal}
        </p>
      )}
    </>
  );
}
