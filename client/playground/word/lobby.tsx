// A room between games: the last game's result, the seats and the rules.
import type { JSX } from 'preact';
import type { Room } from '../../src/index.ts';
import { useCommand } from '../../src/react/index.ts';
import { detail } from '../page/route.ts';
import { Action } from '../parts/action.tsx';
import { entriesOf, Tabs } from '../parts/choices.tsx';
import { Verdict } from '../parts/verdict.tsx';
import { Name } from '../people/person.tsx';
import { InviteLink } from './invitation.tsx';
import { Leave } from './leave.tsx';
import { endingOf, Ranking } from './ranking.tsx';
import { RulesForm } from './rules-form.tsx';
import { COMPUTERS, ITEMS, rulesOf } from './rules.ts';

export interface RoomProps {
  room: Room;
  me: string;
}

function Seats({ room, me }: RoomProps): JSX.Element {
  const { run } = useCommand('word-room');
  const { id: room_id, host, members, join_code, settings } = room;
  const isFull = members.length >= settings.capacity;
  return (
    <>
      <p class="lead">{rulesOf(settings)}</p>
      <h3>
        자리 {members.length}/{settings.capacity}
        {members.length === 1 && <small class="loading">함께할 사람을 기다리는 중…</small>}
      </h3>
      <ul class="cards" aria-label="자리">
        {members.map(({ id, name, computer, ready }) => (
          <li key={id}>
            <span class="grow stack">
              <Name id={id} name={name} isComputer={!!computer} />
              {id === host ? (
                <small class="gold">방장</small>
              ) : (
                <small class={ready || computer ? 'good' : ''}>
                  {ready || computer ? '준비됨' : '아직 준비 안 함'}
                </small>
              )}
            </span>
            {host === me && id !== me && (
              <Action run={() => run({ action: 'kick', room_id, player_id: id })}>내보내기</Action>
            )}
          </li>
        ))}
      </ul>
      <h3>친구 부르기 {join_code && <span>방 코드 {join_code}</span>}</h3>
      <InviteLink room={room} />
      {host === me && (
        <>
          <h3 id="add-computer">컴퓨터 앉히기</h3>
          <div class="buttons even" role="group" aria-labelledby="add-computer">
            {entriesOf(COMPUTERS).map(([level, name]) => (
              <Action
                key={level}
                whyNot={isFull && '빈 자리가 없습니다.'}
                run={() => run({ action: 'add-computer', room_id, level })}
              >
                {name}
              </Action>
            ))}
          </div>
        </>
      )}
    </>
  );
}

function Rules({ room, me }: RoomProps): JSX.Element {
  return (
    <>
      {room.host === me ? <RulesForm room={room} /> : <p class="lead">{rulesOf(room.settings)}</p>}
      {room.settings.items && (
        <>
          <h3>아이템</h3>
          {Object.values(ITEMS).map(({ name, about }) => (
            <p key={name}>
              <b>{name}</b> <small>{about}</small>
            </p>
          ))}
        </>
      )}
    </>
  );
}

function Result({ room: { result }, me }: RoomProps): JSX.Element | null {
  if (!result) return null;
  const rank = result.final_scores[me]?.rank;
  const win = result.winners.length > 1 ? '공동 승리' : '승리';
  return (
    <>
      {rank && (
        <Verdict
          key={result.game_id}
          title={rank === 1 ? win : `${rank}위`}
          mood={rank === 1 ? 'win' : 'lose'}
          summary={endingOf(result)}
        />
      )}
      <Ranking result={result} me={me} />
    </>
  );
}

function titleOf({ members, join_code }: Room): string {
  const computers = members.filter(({ computer }) => computer).length;
  if (computers > 0 && computers === members.length - 1) return '컴퓨터와 한 판';
  return join_code ? '비밀 방' : '열린 방';
}

export function Lobby({ room, me }: RoomProps): JSX.Element {
  const { run } = useCommand('word-room');
  const { id: room_id, host, members, result } = room;
  const isReady = room.ready.includes(me);
  const unready = members.filter(({ id, ready, computer }) => id !== host && !ready && !computer);
  const seats = { name: '자리', Page: Seats };
  const rules = { name: '규칙', Page: Rules };
  const pages = result
    ? { room: { name: '결과', Page: Result }, 'room/seats': seats, 'room/rules': rules }
    : { room: seats, 'room/rules': rules };
  const [current, { Page }] = entriesOf(pages).find(([to]) => to === `room/${detail.value}`) ?? [
    'room',
    pages.room,
  ];
  const tabs = Object.fromEntries(entriesOf(pages).map(([to, { name }]) => [to, name]));
  return (
    <section class="panel">
      <header class="heading">
        <h2>{titleOf(room)}</h2>
        <Tabs label="방" tabs={tabs} current={current} />
      </header>
      <div key={current} class="scroll padded grow" tabIndex={0}>
        <Page room={room} me={me} />
      </div>
      <footer class="controls buttons even">
        {host === me ? (
          <Action
            class="primary"
            data-main-control
            data-after-pause
            whyNot={members.length < 2 && '친구를 부르거나 컴퓨터를 앉히세요.'}
            run={() => run({ action: 'start', room_id })}
          >
            {result ? '한 판 더' : '시작'}{' '}
            {unready.length > 0 && <small>{unready.length}명이 아직 준비 안 함</small>}
          </Action>
        ) : (
          <Action
            class={isReady ? '' : 'primary'}
            data-main-control
            data-after-pause
            run={() => run({ action: 'ready', room_id, ready: !isReady })}
          >
            {isReady ? '준비 취소' : '준비'}
          </Action>
        )}
        <Leave room={room} />
      </footer>
    </section>
  );
}
