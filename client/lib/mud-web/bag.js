// Generated from client/src by `node client/build.ts`.
// The client's bag shows its stacks, but has never done anything with one.
import { useRef } from 'react';
import { useCommand } from "../react/command.js";
import { useToast } from "./toasts.js";
function purposeOf({ id: inventoryId, itemType, equippedSlot, }) {
    if (equippedSlot)
        return [{ action: 'unequip', slot: equippedSlot }, '장착을 해제했습니다'];
    if (itemType === 'equipment')
        return [{ action: 'equip', inventoryId }, '장착했습니다'];
    return [{ action: 'use', inventoryId }, '사용했습니다'];
}
/** A click on a stack uses one of it, or puts it on, or takes it off. */
export function useBagClick() {
    const toast = useToast();
    const { run } = useCommand('inventory');
    // Not `isPending`, which changes only with the next render.
    const isBusy = useRef(false);
    return async (stack) => {
        if (isBusy.current)
            return;
        isBusy.current = true;
        const [command, confirmation] = purposeOf(stack);
        const result = await run(command).finally(() => (isBusy.current = false));
        if (result.success)
            toast(confirmation);
    };
}
