// A room between games: its seats, and the last game's ranking.
import type { JSX } from 'preact';
import type { GameResult, Room } from '../../src/index.ts';
import { act } from '../game.ts';
import { COMPUTERS } from '../names.ts';
import { Action } from '../parts.tsx';
import { LEVELS, rulesOf } from './settings.ts';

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

function readiness(isHost: boolean, isReady: boolean): string {
  if (isHost) return '방장';
  return isReady ? '준비됨' : '준비 중';
}

export function Waiting({ room, me }: { room: Room; me: string }): JSX.Element {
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
                <small>{readiness(id === host, ready || !!computer)}</small>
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
