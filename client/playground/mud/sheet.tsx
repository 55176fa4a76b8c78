// The left column: the character, their gear and their bag.
import type { JSX } from 'preact';
import type { InventoryItem, Player, Slot } from '../../src/index.ts';
import { itemOf, placeOf } from '../catalog.ts';
import { act } from '../game.ts';
import { INJURIES, SLOTS, STATS } from '../names.ts';
import { Action, Meter } from '../parts.tsx';

function Stack({ stack, canSell }: { stack: InventoryItem; canSell: boolean }): JSX.Element {
  const { icon, nameKo, rarity } = itemOf(stack.itemId);
  const send = (action: 'use' | 'sell' | 'equip') => () =>
    act('inventory', { action, inventoryId: stack.id });
  return (
    <li>
      <span class="icon">{icon}</span>
      <span class={`grow ${rarity}`}>
        {nameKo}
        {stack.quantity > 1 && <small> ×{stack.quantity}</small>}
      </span>
      {stack.itemType === 'equipment' && <Action run={send('equip')}>장착</Action>}
      {stack.itemType === 'consumable' && <Action run={send('use')}>사용</Action>}
      {canSell && stack.sellPrice !== null && (
        <Action run={send('sell')} title={`${stack.sellPrice}냥`}>
          팔기
        </Action>
      )}
    </li>
  );
}

function Gear({ player }: { player: Player }): JSX.Element {
  return (
    <div class="gear" role="group" aria-label="장비">
      {(Object.keys(SLOTS) as Slot[]).map((slot) => {
        const worn = player.equipment[slot];
        if (!worn) return <span>{SLOTS[slot]}</span>;
        return (
          <Action
            title={`${worn.itemName} 벗기`}
            run={() => act('inventory', { action: 'unequip', slot })}
          >
            {worn.icon}
          </Action>
        );
      })}
    </div>
  );
}

export function Sheet({ player }: { player: Player }): JSX.Element {
  const bag = player.inventory.filter((stack) => !stack.equippedSlot);
  return (
    <aside class="panel sheet" aria-label="내 정보">
      <div class="who">
        <span class="seal">{[...(player.name ?? '')][0]}</span>
        <div>
          <b>{player.name}</b>
          <small>
            레벨 {player.level} · <span class="gold">{player.gold.toLocaleString('ko')}냥</span>
          </small>
        </div>
      </div>
      <Meter kind="hp" label="생명" value={player.currentHp} max={player.maxHp} />
      <Meter kind="mp" label="마력" value={player.currentMp} max={player.maxMp} />
      <Meter kind="stamina" label="피로도" value={player.stamina} max={player.maxStamina} />
      <Meter kind="exp" label="경험" value={player.experience} max={player.experienceToAdvance} />
      <dl class="stats">
        {Object.entries(player.stats).map(([stat, value]) => (
          <div>
            <dt>{STATS[stat]}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <ul class="rows">
        {player.injuries.map(({ id: injuryId, type, hpCap, treatmentPrice }) => (
          <li key={injuryId}>
            <span class="icon">🩹</span>
            <span class="grow">
              {INJURIES[type]} <small>생명 {hpCap}까지</small>
            </span>
            {treatmentPrice !== null && (
              <Action run={() => act('character', { action: 'treat', injuryId })}>
                치료 {treatmentPrice}냥
              </Action>
            )}
          </li>
        ))}
      </ul>
      <h2>장비</h2>
      <Gear player={player} />
      <h2>
        봇짐{' '}
        <small>
          {player.weight.carried.toFixed(1)} / {player.weight.capacity} kg
        </small>
      </h2>
      <ul class="rows scroll" aria-label="봇짐">
        {bag.map((stack) => (
          <Stack key={stack.id} stack={stack} canSell={placeOf(player.currentMapId).isSafeZone} />
        ))}
      </ul>
      {bag.length === 0 && (
        <p class="hint">비어 있습니다. 숲에서 얻은 것을 마을에 팔아 밑천을 마련하세요.</p>
      )}
    </aside>
  );
}
