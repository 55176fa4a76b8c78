// What the client announced at the end of a battle, when it still settled one itself.
import type { BattleState, Catalog, Loot, Severity } from '../generated/api.ts';

const INJURIES: Record<Severity, string> = { light: '경상', medium: '중상', critical: '치명상' };

/** Without a catalog, items and maps go by their ids. */
export function noticesOf(
  { rewards, defeat }: Pick<BattleState, 'rewards' | 'defeat'>,
  catalog: Catalog | undefined,
): string[] {
  const nameOf = (shelf: { id: string; nameKo: string }[] | undefined, id: string): string =>
    shelf?.find((entry) => entry.id === id)?.nameKo ?? id;
  const listed = (loot: Loot[]): string =>
    loot.map(({ itemId, quantity }) => `${nameOf(catalog?.items, itemId)} ×${quantity}`).join(', ');
  const notices = [
    rewards?.levelUp && `레벨 ${rewards.levelUp.newLevel} 달성!`,
    rewards?.drops.length && `획득: ${listed(rewards.drops)}`,
    rewards?.lostDrops.length && `무거워서 두고 온 것: ${listed(rewards.lostDrops)}`,
    rewards?.proficiencyGain?.gained && `숙련도 +${rewards.proficiencyGain.amount}`,
    rewards?.karmaChange && `카르마 ${rewards.karmaChange > 0 ? '+' : ''}${rewards.karmaChange}`,
    defeat && `${nameOf(catalog?.maps, defeat.respawnMapId)}에서 깨어났습니다`,
    defeat?.injury && `${INJURIES[defeat.injury.type]}을 입었습니다`,
  ];
  return notices.filter((notice) => typeof notice === 'string');
}
