// The items of a word game, each with what it is waiting for.
import type { JSX } from 'preact';
import type { OwnItem, Room, WordItem } from '../../src/index.ts';
import { useCommand } from '../../src/react/index.ts';
import { remembered } from '../page/stored.ts';
import { Action } from '../parts/action.tsx';
import { entriesOf } from '../parts/choices.tsx';
import { useServerNow } from '../parts/countdown.tsx';
import type { RoomProps } from './lobby.tsx';
import { ITEMS } from './rules.ts';

const NO_EFFECT: Partial<Record<WordItem, string>> = {
  skip_turn: '이미 쉬는 중',
  score_double: '이미 걸려 있음',
  reverse_order: '셋부터 가능',
  steal_points: '뺏을 점수 없음',
};

/** The server gives them only once, in the item's reply. */
const bought = remembered('hints', { turn: '', hints: [] as string[] });

const turnOf = ({ game_id, turn_no }: Room): string => `${game_id}:${turn_no}`;

export function hintsFor(room: Room): string[] {
  return bought.value.turn === turnOf(room) ? bought.value.hints : [];
}

export function Items({ room, me }: RoomProps): JSX.Element {
  const { run } = useCommand('word-room');
  const now = useServerNow(500);
  const lackOf = (
    item: WordItem,
    { count, cost, ready_at, no_effect }: OwnItem,
  ): string | undefined => {
    if (count === 0) return '다 씀';
    if (ready_at && ready_at > now) return `${Math.ceil((ready_at - now) / 1000)}초 뒤`;
    if ((room.scores[me] ?? 0) < cost) return `${cost}점부터`;
    return no_effect && room.current_player === me ? NO_EFFECT[item] : undefined;
  };
  const spend = async (item: WordItem): Promise<void> => {
    const used = await run({ action: 'item', room_id: room.id, item, turn_no: room.turn_no });
    if (used.success && used.hints) bought.value = { turn: turnOf(room), hints: used.hints };
  };
  return (
    // A press leaves the focus in the word's field, so a phone's keyboard stays open.
    <div
      class="controls items"
      role="group"
      aria-label="아이템"
      onMouseDown={(press) => press.preventDefault()}
    >
      {entriesOf(ITEMS).map(([item, { name, about }]) => {
        const own = room.items[item];
        if (!own) return null;
        const lack = lackOf(item, own);
        const whyNot = lack ?? (room.current_player !== me && '내 차례에만');
        return (
          <Action
            key={item}
            whyNot={whyNot && `${name}: ${about} (${whyNot})`}
            run={() => spend(item)}
          >
            <b>{name}</b> <small>{lack ?? `${own.count}개`}</small>
          </Action>
        );
      })}
    </div>
  );
}
