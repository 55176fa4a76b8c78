// What an item is and does, and how it compares with what is worn.
import type { ComponentChildren, JSX } from 'preact';
import type { ConsumableEffect, EquippedItem, ItemKind, Player, Slot } from '../../src/index.ts';
import { BONUSES, bonusList, facts, signed, SLOTS, STATUSES, WEAPONS } from '../names.ts';
import { entriesOf } from '../parts/choices.tsx';
import { catalog, type Item, koreanOf } from '../server/catalog.ts';

const KINDS: Record<ItemKind, string> = {
  equipment: '장비',
  consumable: '소모품',
  material: '재료 (쓰거나 걸칠 수 없음)',
  misc: '잡동사니 (쓰거나 걸칠 수 없음)',
};

export function effectOf({ type, value, statusEffect = '' }: ConsumableEffect): string {
  return {
    heal: `HP +${value}`,
    heal_percent: `HP +${value}%`,
    mana: `MP +${value}`,
    mana_percent: `MP +${value}%`,
    stamina: `기력 +${value}`,
    cure: `전투 중 ${STATUSES[statusEffect] ?? '상태 이상'} 치료`,
    buff: `귓속말 +${value}회`,
  }[type];
}

function natureOf({ id, type, consumableEffect, equipmentData: gear }: Item): string {
  if (consumableEffect) return effectOf(consumableEffect);
  if (!gear) {
    const isOffering = catalog.religions.some((it) =>
      it.offerings.some(({ itemId }) => itemId === id),
    );
    return facts(KINDS[type], isOffering && '공물');
  }
  return facts(
    gear.weaponType ? WEAPONS[gear.weaponType] : SLOTS[gear.slot],
    gear.handType === 'two_handed' && '양손',
    ...bonusList(gear.stats),
  );
}

/** A ring or an earring has two slots. Where one is free, nothing comes off. */
function wornInPlaceOf(slot: Slot, { equipment }: Player): EquippedItem | null {
  const worn = entriesOf(SLOTS)
    .filter(([, name]) => name === SLOTS[slot])
    .map(([alike]) => equipment[alike]);
  return worn.includes(null) ? null : equipment[slot];
}

function Comparison({ item, player }: { item: Item; player: Player }): JSX.Element | null {
  const gear = item.equipmentData;
  const worn = gear && wornInPlaceOf(gear.slot, player);
  if (!worn) return null;
  const changes = entriesOf(BONUSES)
    .map(([stat, name]) => ({ name, by: (gear.stats[stat] ?? 0) - (worn.stats[stat] ?? 0) }))
    .filter(({ by }) => by !== 0);
  return (
    <small>
      {worn.itemName} 대비{changes.length === 0 && ' 같음'}
      {changes.map(({ name, by }) => (
        <span key={name} class={by > 0 ? 'good' : 'bad'}>
          {` ${name}\u00A0${signed(by)}`}
        </span>
      ))}
    </small>
  );
}

export function levelLacking({ equipmentData: gear }: Item, { level }: Player): string | false {
  return !!gear && gear.requiredLevel > level && `레벨 ${gear.requiredLevel}부터 걸칠 수 있습니다.`;
}

interface ItemProps {
  item: Item;
  player: Player;
  isWorn?: boolean;
}

function Facts({ item, player, isWorn }: ItemProps): JSX.Element {
  const level = item.equipmentData?.requiredLevel ?? 1;
  return (
    <>
      <small>
        {natureOf(item)}
        {level > 1 && (
          <span class={level > player.level ? 'bad' : ''}> · 레벨&nbsp;{level}부터</span>
        )}
      </small>
      {!isWorn && <Comparison item={item} player={player} />}
    </>
  );
}

export function ItemDetails(props: ItemProps): JSX.Element {
  return (
    <div class="stack">
      <p>{koreanOf(props.item.description)}</p>
      <Facts {...props} />
      <small>무게 {props.item.weight} kg</small>
    </div>
  );
}

interface CardProps extends ItemProps {
  quantity?: number;
  onOpen: () => void;
  /** Its buttons. */
  children: ComponentChildren;
}

export function ItemCard({ quantity = 1, onOpen, children, ...props }: CardProps): JSX.Element {
  const { icon, nameKo, rarity } = props.item;
  return (
    <li>
      <span class="icon" aria-hidden="true">
        {icon}
      </span>
      <span class="grow stack">
        <button class={`name ${rarity}`} aria-haspopup="dialog" onClick={onOpen}>
          {nameKo}
          {quantity > 1 && ` ×${quantity}`}
        </button>
        <Facts {...props} />
      </span>
      <span class="stack actions">{children}</span>
    </li>
  );
}
