// The client's bag shows its stacks, but has never done anything with one.
import type { InventoryItem } from '../generated/api.ts';
import { useCommand } from '../react/command.ts';
import type { Body } from '../types.ts';
import { useToast } from './toasts.ts';

function purposeOf({ id: inventoryId, itemType, equippedSlot }: InventoryItem): [command: Body<'inventory'>, confirmation: string] {
  if (equippedSlot) return [{ action: 'unequip', slot: equippedSlot }, '장착을 해제했습니다'];
  if (itemType === 'equipment') return [{ action: 'equip', inventoryId }, '장착했습니다'];
  return [{ action: 'use', inventoryId }, '사용했습니다'];
}

/** A click on a stack uses one of it, or puts it on, or takes it off. */
export function useBagClick(): (stack: InventoryItem) => Promise<void> {
  const toast = useToast();
  const { run, isPending } = useCommand('inventory');
  return async (stack) => {
    const [command, confirmation] = purposeOf(stack);
    if (!isPending && (await run(command)).success) toast(confirmation);
  };
}
