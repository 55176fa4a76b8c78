// Finding a game: the computer, a stranger, a room of one's own or the open rooms.
import type { ComponentChildren, JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { Body, ComputerLevel, RoomListing, RoomPreset } from '../../src/index.ts';
import { useCommand, useGame } from '../../src/react/index.ts';
import { go, screen } from '../page/route.ts';
import { remembered } from '../page/stored.ts';
import { Action } from '../parts/action.tsx';
import { entriesOf, Options, Tabs } from '../parts/choices.tsx';
import { Form } from '../parts/form.tsx';
import { Loaded } from '../parts/loaded.tsx';
import { madang } from '../server/connection.ts';
import { useRead } from '../server/read.ts';
import { removal } from './news.ts';
import { COMPUTERS, PRESETS, rulesOf } from './rules.ts';

const ROOM_LIST_MS = 3000;
const TABS = { word: '놀기', boards: '순위', history: '지난 판' };

const preset = remembered<RoomPreset>('word-preset', 'classic');

/** What the hall, the boards and the history have in common. */
export function WordPanel({ children }: { children: ComponentChildren }): JSX.Element {
  const room = useGame('room');
  return (
    <section class="panel">
      <header class="heading">
        <h2>끝말잇기</h2>
        <Tabs label="끝말잇기" tabs={TABS} current={screen.value} />
      </header>
      {room && (
        <a class="return" href="#/room">
          들어가 있는 방으로 돌아가기
        </a>
      )}
      {children}
    </section>
  );
}

function useEnter(): (body: Body<'word-room'>, to?: string) => Promise<void> {
  const { run } = useCommand('word-room');
  return async (body, to = 'room') => {
    if ((await run(body)).success) go(to);
  };
}

function NewGame(): JSX.Element {
  const { run } = useCommand('word-room');
  const enter = useEnter();
  const playComputer = async (level: ComputerLevel): Promise<void> => {
    const settings = { time_limit: 30, items: true };
    const opened = await run({ action: 'create', preset: preset.value, private: true, settings });
    if (!opened.success) return;
    const room_id = opened.room.id;
    const seated = await run({ action: 'add-computer', room_id, level });
    if (seated.success) await run({ action: 'start', room_id });
    go('room');
  };
  const create = (isPrivate: boolean) => () =>
    enter({ action: 'create', preset: preset.value, private: isPrivate }, 'room/rules');
  return (
    <div class="paper new-game">
      <div class="tiles" aria-hidden="true" key={preset.value}>
        {[...PRESETS[preset.value].name].map((syllable) => (
          <span>{syllable}</span>
        ))}
      </div>
      <p>{PRESETS[preset.value].about}</p>
      <Options
        label="놀이"
        class="thirds"
        options={entriesOf(PRESETS).map(([id, { name }]) => [id, name])}
        value={preset.value}
        onChoose={(chosen) => (preset.value = chosen)}
      />
      <h3 id="computers">컴퓨터와 한 판</h3>
      <div class="buttons even" role="group" aria-labelledby="computers">
        {entriesOf(COMPUTERS).map(([level, name]) => (
          <Action key={level} run={() => playComputer(level)}>
            {name}
          </Action>
        ))}
      </div>
      <h3>사람과 한 판</h3>
      <div class="buttons even">
        <Action class="primary" run={() => enter({ action: 'quick-match', preset: preset.value })}>
          빠른 대전
        </Action>
        <Action run={create(false)}>방 만들기</Action>
        <Action run={create(true)}>비밀 방 만들기</Action>
      </div>
    </div>
  );
}

function OpenRooms({ rooms }: { rooms: RoomListing[] }): JSX.Element {
  const enter = useEnter();
  // The server reorders its list as rooms fill, which would move a button from under the pointer.
  const seen = useRef<string[]>([]);
  const ids = rooms.map(({ id }) => id);
  seen.current = [...new Set([...seen.current.filter((id) => ids.includes(id)), ...ids])];
  if (rooms.length === 0) return <p class="empty">기다리는 방이 없습니다.</p>;
  return (
    <ul class="cards" aria-label="열린 방">
      {rooms
        .toSorted((a, b) => seen.current.indexOf(a.id) - seen.current.indexOf(b.id))
        .map(({ id, host_name, member_count, settings }) => (
          <li key={id}>
            <span class="grow stack">
              <b>
                <bdi>{host_name}</bdi> 님의 방 {member_count}/{settings.capacity}
              </b>
              <small>{rulesOf(settings)}</small>
            </span>
            <Action run={() => enter({ action: 'join', room_id: id })}>들어가기</Action>
          </li>
        ))}
    </ul>
  );
}

export function Hall(): JSX.Element {
  const list = useRead(
    (options) => madang.call('word-room', { action: 'list' }, options),
    'rooms',
    ROOM_LIST_MS,
  );
  const joinByCode = async ({ code = '' }: Record<string, string>): Promise<string | void> => {
    const joined = await madang.call('word-room', { action: 'join-by-code', code });
    return joined.success ? go('room') : joined.message;
  };
  return (
    <WordPanel>
      <div class="scroll">
        {removal.value && <p class="trouble">{removal.value}</p>}
        <NewGame />
        <div class="padded">
          <h3>열린 방</h3>
          <Loaded what="방 목록을" reading={list}>
            {({ rooms }) => <OpenRooms rooms={rooms} />}
          </Loaded>
          <Form send={joinByCode}>
            <h3>비밀 방</h3>
            <div class="line">
              <input
                name="code"
                aria-label="방 코드"
                placeholder="친구에게 받은 코드"
                autocomplete="off"
                required
              />
              <button>코드로 들어가기</button>
            </div>
          </Form>
        </div>
      </div>
    </WordPanel>
  );
}
