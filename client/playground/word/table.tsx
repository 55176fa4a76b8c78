// A word-chain game under way.
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Room, WordItem } from '../../src/index.ts';
import { act, madang } from '../game.ts';
import { WORD_ITEMS } from '../names.ts';
import { Action, Countdown, LineInput } from '../parts.tsx';
import { demandsOf } from './settings.ts';

const WORDS_SHOWN = 8;

export function Table({ room, me }: { room: Room; me: string }): JSX.Element {
  const { id: room_id, turn_no, last_character, words } = room;
  const [remark, setRemark] = useState({ text: '', isRefusal: false });
  const say = (text: string, isRefusal = false): void => setRemark({ text, isRefusal });
  useEffect(
    () =>
      madang.on('*', (event) => {
        if (event.type === 'word_accepted' || event.type === 'timeout') say(event.message ?? '');
      }),
    [],
  );

  const play = async (word: string): Promise<void> => {
    const played = await madang.call('submit-word', { room_id, word, turn_no });
    if (!played.success)
      say(played.message + (played.suggestion ? ` (혹시 '${played.suggestion}'?)` : ''), true);
  };
  const spend = async (item: WordItem): Promise<void> => {
    const used = await act('word-room', { action: 'item', room_id, item, turn_no });
    if (used.success) say(used.hints ? `힌트: ${used.hints.join(', ')}` : (used.message ?? ''));
  };

  const isMyTurn = room.current_player === me;
  const latest = words.at(-1);
  return (
    <>
      <ul class="seats">
        {room.players.map(({ id, name, score, status }) => (
          <li key={id} class={id === room.current_player ? 'on-turn' : status}>
            <span>{name}</span>
            <b>{score}</b>
          </li>
        ))}
      </ul>
      <div class="paper grow">
        <ol class="chain" aria-label="나온 낱말">
          {words.slice(-WORDS_SHOWN).map((word) => (
            <li key={word}>{word}</li>
          ))}
        </ol>
        <div class={last_character ? 'tiles' : 'tiles free'} key={latest}>
          {[...(latest ?? '첫낱말')].map((syllable) => (
            <span>{syllable}</span>
          ))}
        </div>
        {room.deadline && (
          <Countdown until={room.deadline} ofMs={room.difficulty.time_limit * 1000} />
        )}
        <LineInput
          label="낱말"
          placeholder={isMyTurn ? demandsOf(room) : '상대가 생각하는 중…'}
          button="잇기"
          maxLength={50}
          isOpen={isMyTurn}
          onLine={play}
        />
        <p class={remark.isRefusal ? 'remark refusal' : 'remark'} role="status">
          {remark.text} {room.hint && `힌트: ${room.hint}`}
        </p>
      </div>
      <div class="moves">
        <div role="group" aria-label="아이템">
          {(Object.keys(WORD_ITEMS) as WordItem[]).map((item) => {
            const own = room.items[item];
            return (
              own && (
                <Action
                  title={`${own.cost}점부터`}
                  disabled={!isMyTurn || own.count === 0 || (room.scores[me] ?? 0) < own.cost}
                  run={() => spend(item)}
                >
                  {WORD_ITEMS[item]} <small>{own.count}</small>
                </Action>
              )
            );
          })}
          <Action run={() => act('word-room', { action: 'leave', room_id })}>나가기</Action>
        </div>
      </div>
    </>
  );
}
