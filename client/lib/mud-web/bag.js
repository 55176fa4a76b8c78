// Generated from client/src by `node client/build.ts`.
import { useCommand } from "../react/command.js";
import { useToast } from "./toasts.js";
function purposeOf({ id: inventoryId, itemType, equippedSlot }) {
    if (equippedSlot)
        return [{ action: 'unequip', slot: equippedSlot }, '장착을 해제했습니다'];
    if (itemType === 'equipment')
        return [{ action: 'equip', inventoryId }, '장착했습니다'];
    return [{ action: 'use', inventoryId }, '사용했습니다'];
}
/** A click on a stack uses one of it, or puts it on, or takes it off. */
export function useBagClick() {
    const toast = useToast();
    const { run, isPending } = useCommand('inventory');
    return async (stack) => {
        const [command, confirmation] = purposeOf(stack);
        if (!isPending && (await run(command)).success)
            toast(confirmation);
    };
}
