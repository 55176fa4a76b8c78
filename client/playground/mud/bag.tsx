// What the player wears and carries.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { InventoryItem, Player } from '../../src/index.ts';
import { useCommand } from '../../src/react/index.ts';
import { gold, SLOTS } from '../names.ts';
import { tell } from '../page/notices.ts';
import { ask } from '../page/question.ts';
import { Action } from '../parts/action.tsx';
import { entriesOf, Stepper } from '../parts/choices.tsx';
import { Dialog } from '../parts/dialog.tsx';
import { itemOf, placeOf } from '../server/catalog.ts';
import { useConsume } from './consume.ts';
import { effectOf, ItemCard, ItemDetails, levelLacking } from './item.tsx';
import { Load } from './summary.tsx';

/** A sale for this much asks first: buying the thing back costs more. */
const DEAR_GOLD = 100;

interface StackProps {
  stack: InventoryItem;
  player: Player;
}

interface PartingProps extends StackProps {
  quantity: number;
  onDone?: () => void;
}

function Sell({ stack, player, quantity, onDone }: PartingProps): JSX.Element | null {
  const { run } = useCommand('inventory');
  if (stack.sellPrice === null || !placeOf(player.currentMapId).isSafeZone) return null;
  const price = stack.sellPrice * quantity;
  const goods = `${itemOf(stack.itemId).nameKo} ${quantity}개`;
  const sell = async (): Promise<void> => {
    const question = {
      title: '정말 팔까요?',
      text: `${goods}를 ${gold(price)}에 팝니다.`,
      yes: '팔기',
    };
    if (price >= DEAR_GOLD && !(await ask(question))) return;
    if (!(await run({ action: 'sell', inventoryId: stack.id, quantity })).success) return;
    onDone?.();
    tell(`${goods}를 ${gold(price)}에 팔았습니다.`, 'news');
  };
  return (
    <Action run={sell}>
      팔기 <small class="gold">{gold(price)}</small>
    </Action>
  );
}

function Drop({ stack, quantity, onDone }: PartingProps): JSX.Element {
  const { run } = useCommand('inventory');
  const drop = async (): Promise<void> => {
    const text = `${itemOf(stack.itemId).nameKo} ${quantity}개를 버립니다. 되찾을 수 없습니다.`;
    if (!(await ask({ title: '정말 버릴까요?', text, yes: '버리기' }))) return;
    if ((await run({ action: 'drop', inventoryId: stack.id, quantity })).success) onDone?.();
  };
  return <Action run={drop}>버리기</Action>;
}

function StackDialog({
  stack,
  player,
  onClose,
}: StackProps & { onClose: () => void }): JSX.Element {
  const [wanted, setWanted] = useState(stack.quantity);
  const item = itemOf(stack.itemId);
  const parting = { stack, player, quantity: Math.min(wanted, stack.quantity), onDone: onClose };
  return (
    <Dialog title={`${item.icon} ${item.nameKo}`} onClose={onClose}>
      <ItemDetails item={item} player={player} isWorn={!!stack.equippedSlot} />
      {stack.sellPrice !== null && <small>상점은 하나에 {gold(stack.sellPrice)}를 쳐줍니다.</small>}
      {!stack.equippedSlot && (
        <div class="buttons">
          {stack.quantity > 1 && (
            <Stepper
              label="수량"
              value={parting.quantity}
              min={1}
              max={stack.quantity}
              onChange={setWanted}
            />
          )}
          <Drop {...parting} />
          <Sell {...parting} />
        </div>
      )}
    </Dialog>
  );
}

function Stack({ stack, player }: StackProps): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const { run } = useCommand('inventory');
  const consume = useConsume(player);
  const item = itemOf(stack.itemId);
  const { consumableEffect: effect, equipmentData: gear } = item;
  const { id: inventoryId, equippedSlot: slot, quantity } = stack;
  return (
    <ItemCard {...{ item, player, quantity }} isWorn={!!slot} onOpen={() => setOpen(true)}>
      {slot && <Action run={() => run({ action: 'unequip', slot })}>벗기</Action>}
      {gear && !slot && (
        <Action
          whyNot={levelLacking(item, player)}
          run={() => run({ action: 'equip', inventoryId })}
        >
          장착
        </Action>
      )}
      {effect && (
        <Action
          run={async () =>
            (await consume(stack)) && tell(`${item.nameKo} 사용: ${effectOf(effect)}`, 'news')
          }
        >
          사용
        </Action>
      )}
      {!slot && <Sell stack={stack} player={player} quantity={1} />}
      {isOpen && <StackDialog stack={stack} player={player} onClose={() => setOpen(false)} />}
    </ItemCard>
  );
}

export function Bag({ player }: { player: Player }): JSX.Element {
  const carried = player.inventory.filter(({ equippedSlot }) => !equippedSlot);
  const worn = player.inventory.filter(({ equippedSlot }) => equippedSlot);
  const free = entriesOf(SLOTS).filter(([slot]) => !player.equipment[slot]);
  const cards = (label: string, stacks: InventoryItem[]): JSX.Element => (
    <ul class="cards" aria-label={label}>
      {stacks.map((stack) => (
        <Stack key={stack.id} stack={stack} player={player} />
      ))}
    </ul>
  );
  return (
    <section class="panel">
      <header class="heading">
        <h2>봇짐</h2>
        <small>
          <Load player={player} />
        </small>
      </header>
      <div class="scroll padded" tabIndex={0}>
        <h3>
          지닌 것 <small>이름을 누르면 여러 개를 팔거나 버립니다</small>
        </h3>
        {cards('지닌 것', carried)}
        {carried.length === 0 && (
          <p class="empty">비어 있습니다. 숲에서 얻은 것을 마을에 팔아 밑천을 마련하세요.</p>
        )}
        <h3>걸친 것</h3>
        {cards('장비', worn)}
        <small>빈 자리: {[...new Set(free.map(([, name]) => name))].join(', ') || '없음'}</small>
      </div>
    </section>
  );
}
