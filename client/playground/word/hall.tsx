// Finding a game: the computer, the open rooms and the leaderboard.
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { ComputerLevel, RoomListing, Standing } from '../../src/index.ts';
import { act } from '../game.ts';
import { COMPUTERS } from '../names.ts';
import { Action } from '../parts.tsx';
import { LEVELS, rulesOf } from './settings.ts';

async function playComputer(level: ComputerLevel): Promise<void> {
  const opened = await act('word-room', {
    action: 'create',
    preset: 'classic',
    settings: { time_limit: 30, items: true },
  });
  if (!opened.success) return;
  const room_id = opened.room.id;
  const seated = await act('word-room', { action: 'add-computer', room_id, level });
  if (seated.success) await act('word-room', { action: 'start', room_id });
}

export function Hall(): JSX.Element {
  const [rooms, setRooms] = useState<RoomListing[]>([]);
  const [standings, setStandings] = useState<Standing[]>([]);
  const look = async (): Promise<void> => {
    const [open, ranked] = await Promise.all([
      act('word-room', { action: 'list' }),
      act('word-room', { action: 'leaderboard' }),
    ]);
    if (open.success) setRooms(open.rooms);
    if (ranked.success) setStandings(ranked.leaderboard.all_time.slice(0, 5));
  };
  useEffect(() => void look(), []);
  return (
    <>
      <div class="paper">
        <div class="tiles" aria-hidden="true">
          {[...'끝말잇기'].map((syllable) => (
            <span>{syllable}</span>
          ))}
        </div>
        <p>앞사람이 남긴 끝 글자로 새 낱말을 시작하세요.</p>
        <div class="buttons">
          {LEVELS.map((level) => (
            <Action class="primary" run={() => playComputer(level)}>
              컴퓨터와 한 판 · {COMPUTERS[level]}
            </Action>
          ))}
          <Action run={() => act('word-room', { action: 'quick-match', preset: 'classic' })}>
            사람과 겨루기
          </Action>
        </div>
      </div>
      <div class="scroll padded halves">
        <div>
          <h3>
            열린 방 <Action run={look}>새로 보기</Action>
          </h3>
          <ul class="rows">
            {rooms.map(({ id, host_name, member_count, settings }) => (
              <li key={id} title={rulesOf(settings)}>
                <span class="grow">
                  {host_name} 님의 방{' '}
                  <small>
                    {member_count}/{settings.capacity}
                  </small>
                </span>
                <Action run={() => act('word-room', { action: 'join', room_id: id })}>
                  들어가기
                </Action>
              </li>
            ))}
          </ul>
          {rooms.length === 0 && <p class="hint">기다리는 방이 없습니다.</p>}
        </div>
        <div>
          <h3>명예의 전당</h3>
          <ol class="rows">
            {standings.map(({ rank, name, wins, score }) => (
              <li>
                <b>{rank}</b>
                <span class="grow">{name}</span>
                <small>
                  {wins}승 · {score}점
                </small>
              </li>
            ))}
          </ol>
          {standings.length === 0 && <p class="hint">첫 자리가 비어 있습니다.</p>}
        </div>
      </div>
    </>
  );
}
