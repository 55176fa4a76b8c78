// Using a consumable, which the server spends even where it does nothing.
import type { ConsumableEffect, InventoryItem, Player } from '../../src/index.ts';
import { useBattle } from '../../src/react/index.ts';
import { ask } from '../page/question.ts';
import { itemOf } from '../server/catalog.ts';
import { madang } from '../server/connection.ts';

/** Why it would do nothing now. */
export function wasteOf({ type, statusEffect }: ConsumableEffect, player: Player): string | false {
  switch (type) {
    case 'heal':
    case 'heal_percent':
      if (player.currentHp < player.recoverableHp) return false;
      return player.recoverableHp < player.maxHp
        ? `부상 때문에 HP가 ${player.recoverableHp}보다 더 차지 않습니다.`
        : 'HP가 이미 가득합니다.';
    case 'mana':
    case 'mana_percent':
      return player.currentMp >= player.maxMp && 'MP가 이미 가득합니다.';
    case 'stamina':
      return player.stamina >= player.maxStamina && '기력이 이미 가득합니다.';
    case 'cure': {
      const { battle } = madang.getState();
      const ailments = battle?.result === 'ongoing' ? battle.playerDebuffs : [];
      const helps = ailments.some((ailment) => ailment.type === (statusEffect ?? ailment.type));
      return !helps && '이것으로 고칠 상태 이상이 없습니다.';
    }
    case 'buff':
      return false;
  }
}

/** Asks first if it would be wasted. Returns whether it was used. */
export function useConsume(player: Player): (stack: InventoryItem) => Promise<boolean> {
  const { consume } = useBattle();
  return async ({ id, itemId }) => {
    const { nameKo, consumableEffect } = itemOf(itemId);
    const waste = consumableEffect && wasteOf(consumableEffect, player);
    const text = `${waste} 그래도 하나가 없어집니다.`;
    if (waste && !(await ask({ title: `${nameKo}: 효과가 없습니다`, text, yes: '그래도 쓰기' })))
      return false;
    return (await consume(id)).success;
  };
}
