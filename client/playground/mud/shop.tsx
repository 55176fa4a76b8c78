import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Player, Slot, Ware } from '../../src/index.ts';
import { useCommand } from '../../src/react/index.ts';
import { gold } from '../names.ts';
import { tell } from '../page/notices.ts';
import { detail, Redirect } from '../page/route.ts';
import { Action } from '../parts/action.tsx';
import { Stepper, Tabs } from '../parts/choices.tsx';
import { Dialog } from '../parts/dialog.tsx';
import { Loaded } from '../parts/loaded.tsx';
import { itemOf, placeOf } from '../server/catalog.ts';
import { madang } from '../server/connection.ts';
import { useRead } from '../server/read.ts';
import { ItemCard, ItemDetails } from './item.tsx';
import { Surroundings } from './place.tsx';

const MOST_AT_ONCE = 99;

/** By address. A consumable has no slot. */
const SHELVES: Record<string, { name: string; slots: (Slot | null)[] }> = {
  'shop/weapons': { name: '무기', slots: ['mainHand'] },
  'shop/armor': { name: '방어구', slots: ['offHand', 'helmet', 'armor', 'cloth', 'pants'] },
  'shop/trinkets': {
    name: '장신구',
    slots: ['ring1', 'ring2', 'necklace', 'earring1', 'earring2', 'bracelet'],
  },
  'shop/supplies': { name: '소모품', slots: [null] },
};
const TABS = Object.fromEntries(Object.entries(SHELVES).map(([to, { name }]) => [to, name]));

function Offer({ ware, player }: { ware: Ware; player: Player }): JSX.Element {
  const { run } = useCommand('inventory');
  const [isOpen, setOpen] = useState(false);
  const [wanted, setWanted] = useState(1);
  const item = itemOf(ware.itemId);
  const buyButton = (quantity: number): JSX.Element => {
    const price = ware.price * quantity;
    const buy = async (): Promise<void> => {
      if (!(await run({ action: 'buy', itemId: item.id, quantity })).success) return;
      setOpen(false);
      tell(`${item.nameKo} ${quantity}개를 봇짐에 넣었습니다.`, 'news');
    };
    return (
      <Action
        whyNot={price > player.gold && `${gold(price - player.gold)}가 모자랍니다.`}
        run={buy}
      >
        사기 <small class="gold">{gold(price)}</small>
      </Action>
    );
  };
  return (
    <ItemCard item={item} player={player} onOpen={() => setOpen(true)}>
      {buyButton(1)}
      {isOpen && (
        <Dialog title={`${item.icon} ${item.nameKo}`} onClose={() => setOpen(false)}>
          <ItemDetails item={item} player={player} />
          <div class="buttons">
            {!ware.slot && (
              <Stepper
                label="수량"
                value={wanted}
                min={1}
                max={MOST_AT_ONCE}
                onChange={setWanted}
              />
            )}
            {buyButton(wanted)}
          </div>
        </Dialog>
      )}
    </ItemCard>
  );
}

function Shelves({ player }: { player: Player }): JSX.Element {
  const shop = useRead(
    (options) => madang.call('inventory', { action: 'shop' }, options),
    player.currentMapId,
  );
  const current = `shop/${detail.value}` in SHELVES ? `shop/${detail.value}` : 'shop/weapons';
  return (
    <>
      <Tabs label="물건 갈래" tabs={TABS} current={current} />
      <div key={current} class="scroll padded" tabIndex={0}>
        <Loaded what="상점을" reading={shop}>
          {({ stock }) => (
            <ul class="cards" aria-label="상점">
              {stock
                .filter(({ slot }) => SHELVES[current]?.slots.includes(slot))
                .sort((a, b) => a.requiredLevel - b.requiredLevel || a.price - b.price)
                .map((ware) => (
                  <Offer key={ware.itemId} ware={ware} player={player} />
                ))}
            </ul>
          )}
        </Loaded>
        <p class="empty">
          가진 것은 <a href="#/bag">봇짐</a>에서 팝니다.
        </p>
      </div>
    </>
  );
}

export function Shop({ player }: { player: Player }): JSX.Element {
  if (!placeOf(player.currentMapId).isSafeZone) return <Redirect to="adventure" />;
  return (
    <Surroundings player={player}>
      <Shelves player={player} />
    </Surroundings>
  );
}
