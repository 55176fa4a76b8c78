// The word chain before a game: finding a room, and waiting in it.
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type {
  ComputerLevel,
  GameResult,
  Room,
  RoomListing,
  Settings,
  Standing,
} from '../../src/index.ts';
import { act, state } from '../game.ts';
import { COMPUTERS } from '../names.ts';
import { Action } from '../parts.tsx';
import { Table } from './table.tsx';

const LEVELS = Object.keys(COMPUTERS) as ComputerLevel[];
const MODES = { survival: '생존전', score: '점수전', rounds: '라운드전' };

function rulesOf({ mode, time_limit, dueum, banned_finals, items }: Settings): string {
  const bans = banned_finals.length > 0 && `${banned_finals.join('·')} 받침으로 끝내기 금지`;
  return [MODES[mode], `한 차례 ${time_limit}초`, dueum && '두음법칙', bans, items && '아이템']
    .filter(Boolean)
    .join(' · ');
}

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

function Hall(): JSX.Element {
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

function Ranking({ result }: { result: GameResult }): JSX.Element {
  const scores = Object.values(result.final_scores).sort((a, b) => a.rank - b.rank);
  return (
    <ol class="ranking" aria-label="지난 판의 순위">
      {scores.map(({ rank, name, score, words_count, longest_word }) => (
        <li>
          <b>
            {rank === 1 ? '🏆' : `${rank}위`} {name}
          </b>
          <span>{score}점</span>
          <small>
            낱말 {words_count}개 {longest_word && `· 가장 긴 말 ${longest_word}`}
          </small>
        </li>
      ))}
    </ol>
  );
}

function Waiting({ room, me }: { room: Room; me: string }): JSX.Element {
  const { id: room_id, host, members, result } = room;
  const isReady = room.ready.includes(me);
  return (
    <>
      <div class="paper">
        <h2>{result ? '한 판이 끝났습니다' : '함께할 사람을 기다립니다'}</h2>
        {result && <Ranking result={result} />}
        <p>{rulesOf(room.settings)}</p>
        <div class="buttons">
          {host === me ? (
            <Action class="primary" run={() => act('word-room', { action: 'start', room_id })}>
              {result ? '한 판 더' : '시작'}
            </Action>
          ) : (
            <Action
              class="primary"
              run={() => act('word-room', { action: 'ready', room_id, ready: !isReady })}
            >
              {isReady ? '준비 취소' : '준비'}
            </Action>
          )}
          {host === me &&
            LEVELS.map((level) => (
              <Action run={() => act('word-room', { action: 'add-computer', room_id, level })}>
                + 컴퓨터 {COMPUTERS[level]}
              </Action>
            ))}
          <Action run={() => act('word-room', { action: 'leave', room_id })}>나가기</Action>
        </div>
      </div>
      <div class="scroll padded">
        <h3>자리</h3>
        <ul class="cards">
          {members.map(({ id, name, computer, ready }) => (
            <li key={id}>
              <span class="icon">{computer ? '🤖' : '🙂'}</span>
              <span class="grow">
                <b>{name}</b>
                <small>{id === host ? '방장' : ready || computer ? '준비됨' : '준비 중'}</small>
              </span>
              {host === me && id !== me && (
                <Action run={() => act('word-room', { action: 'kick', room_id, player_id: id })}>
                  내보내기
                </Action>
              )}
            </li>
          ))}
        </ul>
      </div>
    </>
  );
}

export function WordChain({ me }: { me: string }): JSX.Element {
  const { room } = state.value;
  return (
    <section class="panel stage" aria-label="끝말잇기">
      {!room ? (
        <Hall />
      ) : room.status === 'playing' ? (
        <Table key={room.game_id} room={room} me={me} />
      ) : (
        <Waiting room={room} me={me} />
      )}
    </section>
  );
}
