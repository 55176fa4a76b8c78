// A word game under way.
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Failed, Room } from '../../src/index.ts';
import { facts } from '../names.ts';
import { play } from '../page/sound.ts';
import { Countdown } from '../parts/countdown.tsx';
import { LineInput } from '../parts/line-input.tsx';
import { Log } from '../parts/log.tsx';
import { Name } from '../people/person.tsx';
import { hasPendingMove, madang } from '../server/connection.ts';
import { hintsFor, Items } from './items.tsx';
import { Leave } from './leave.tsx';
import type { RoomProps } from './lobby.tsx';
import { feed } from './news.ts';
import { conditionsOf, gameOf, promptOf } from './rules.ts';

const MOST_TILES = 12;
const STATUSES = { active: '', eliminated: '탈락', left: '나감' };

function isComputer({ members }: Room, id: string | null): boolean {
  return members.some((member) => member.id === id && member.computer);
}

/** The server's own sentences leave their particles open, and know nothing of 두음법칙. */
function refusalOf({ code, message, suggestion }: Failed, room: Room): string {
  const own: Partial<Record<Failed['code'], string>> = {
    chain: `${promptOf(room)}에 맞지 않습니다.`,
    duplicate: '이미 나온 낱말입니다.',
    not_in_dictionary: `사전에 없는 낱말입니다.${suggestion ? ` 혹시 ‘${suggestion}’?` : ''}`,
    banned_ending: '금지된 받침으로 끝나는 낱말입니다.',
  };
  return own[code] ?? message;
}

function Course({ room }: { room: Room }): JSX.Element {
  const { settings, rounds_completed, ends_at, reversed } = room;
  const round = `${rounds_completed + 1}${settings.mode === 'rounds' ? `/${settings.rounds}` : ''}라운드`;
  return (
    <header class="course">
      <h2 class="grow">{gameOf(settings)}</h2>
      <span class="number">{facts(round, reversed && '역방향')}</span>
      {ends_at && (
        <span class="number">
          끝까지 <Countdown until={ends_at} label="판이 끝날 때까지" />
        </span>
      )}
      <Leave room={room} />
    </header>
  );
}

function Scores({ room, me }: RoomProps): JSX.Element {
  const list = useRef<HTMLUListElement>(null);
  useLayoutEffect(() => {
    list.current
      ?.querySelector('.on-turn')
      ?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [room.current_player]);
  return (
    <ul ref={list} class="seats" aria-label="점수" tabIndex={0}>
      {room.players.map(({ id, name, score, status, doubles_next_word, loses_next_turn }) => (
        <li
          key={id}
          class={`${id === room.current_player ? 'on-turn' : status} ${id === me ? 'own' : ''}`}
        >
          {/* A seat is narrow, and the start of every computer's name is the same. */}
          {isComputer(room, id) ? (
            <Name id={id} name={name.replace(/컴퓨터\((.*)\)/, '🤖$1')} isComputer />
          ) : (
            <Name id={id} name={name} />
          )}
          <small>
            {facts(
              id === me && '나',
              STATUSES[status],
              doubles_next_word && '×2',
              loses_next_turn && '쉼',
            )}
          </small>
          <b key={score} class="number">
            {score}
          </b>
        </li>
      ))}
    </ul>
  );
}

/** The latest word, with the syllable that the next must take from it. */
function Tiles({ room }: { room: Room }): JSX.Element {
  const isBackwards = room.settings.chain === 'first';
  const word = [...(room.initials ?? room.words.at(-1) ?? '??')];
  const shown = isBackwards ? word.slice(0, MOST_TILES) : word.slice(-MOST_TILES);
  const hook = room.last_character ? (isBackwards ? 0 : shown.length - 1) : undefined;
  return (
    <div
      key={room.words.at(-1)}
      class="tiles"
      style={{ '--count': shown.length }}
      aria-hidden="true"
    >
      {shown.map((syllable, index) => (
        <span class={index === hook || room.initials ? 'hook' : ''}>{syllable}</span>
      ))}
    </div>
  );
}

export function Table({ room, me }: RoomProps): JSX.Element {
  const { id: room_id, turn_no, current_player, words } = room;
  const [refusal, setRefusal] = useState('');
  useEffect(() => setRefusal(''), [turn_no]);
  const isMyTurn = current_player === me;
  const mover = room.players.find(({ id }) => id === current_player)?.name;
  // A computer that has a word is due before its deadline.
  const isStumped = isComputer(room, current_player) && (room.due_at ?? 0) > (room.deadline ?? 0);
  const hints = [...new Set([...hintsFor(room), room.hint].filter(Boolean))];

  const submit = async (word: string): Promise<boolean> => {
    if (hasPendingMove()) {
      setRefusal('앞선 요청을 기다리는 중입니다. 끝나면 다시 보내세요.');
      return false;
    }
    setRefusal('');
    const played = await madang.call(
      'submit-word',
      { room_id, word, turn_no },
      { untilSettled: true },
    );
    if (played.success) return true;
    play('refused');
    setRefusal(refusalOf(played, room));
    return false;
  };

  return (
    <section class="panel table" aria-label="끝말잇기 판">
      <Course room={room} />
      <Scores room={room} me={me} />
      <div class={isMyTurn ? 'paper own-turn' : 'paper'}>
        <ol class="chain" aria-label="나온 낱말" tabIndex={0}>
          {words.toReversed().map((word) => (
            <li key={word}>{word}</li>
          ))}
        </ol>
        <Tiles room={room} />
        <p class="prompt">
          <span class="whose">
            {isMyTurn ? (
              '내 차례'
            ) : (
              <>
                <bdi>{mover}</bdi> 차례
              </>
            )}
          </span>{' '}
          <b>{promptOf(room)}</b> <small>{conditionsOf(room)}</small>{' '}
          {room.mission && <b class="mission">미션 ‘{room.mission}’</b>}
        </p>
        {room.deadline && (
          <Countdown
            until={room.deadline}
            ofMs={room.difficulty.time_limit * 1000}
            isOwn={isMyTurn}
          />
        )}
        <LineInput
          draft={`word:${room.game_id}:${me}`}
          label="낱말"
          placeholder={isMyTurn ? promptOf(room) : '미리 적어 둘 수 있습니다'}
          button="잇기"
          maxLength={50}
          focusKey={isMyTurn && turn_no}
          isOpen={isMyTurn}
          selectsRefused
          isMainControl
          onLine={submit}
        />
        <p class="remark" role="status">
          {refusal && <span class="refusal">{refusal} </span>}
          {isStumped && <span>컴퓨터가 막혔습니다. 시간이 다 가면 넘어갑니다.</span>}
          {hints.length > 0 && <span>힌트: {hints.join(', ')}</span>}
        </p>
      </div>
      <Log label="이 판의 흐름" newest={feed.value.at(-1)}>
        {feed.value.map(({ seq, type, text }) => (
          <p key={seq} class={type === 'word_accepted' ? '' : 'system'}>
            {text}
          </p>
        ))}
      </Log>
      {room.settings.items && <Items room={room} me={me} />}
    </section>
  );
}
