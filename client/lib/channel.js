// Generated from client/src by `node client/build.ts`.
import { backoffMs } from "./backoff.js";
/** Returns the function that leaves it. */
export function keepJoined(supabase, plan) {
    let current;
    let retry;
    let failures = 0;
    let isWanted = true;
    const drop = () => {
        const old = current;
        current = undefined;
        clearTimeout(retry);
        retry = undefined;
        // Not `removeChannel`: in 2.89 it closes the app's socket under a join that follows at once.
        if (old && old.state !== 'closed')
            void old.unsubscribe();
    };
    const retryLater = () => {
        plan.onLost?.();
        if (isWanted)
            retry ??= setTimeout(open, backoffMs(failures++, 1000, 15_000));
    };
    const join = async () => {
        drop();
        // A private topic is authorised by the token that the socket holds when it joins.
        await supabase.realtime.setAuth();
        if (!isWanted)
            return;
        const channel = (current = supabase.channel(plan.topic, { config: plan.config }));
        plan.listen(channel);
        channel.subscribe((status) => {
            if (channel !== current)
                return;
            if (status !== 'SUBSCRIBED')
                return retryLater();
            clearTimeout(retry);
            retry = undefined;
            failures = 0;
            plan.onJoined?.(channel);
        });
    };
    const open = () => void join().catch(retryLater);
    open();
    return () => {
        isWanted = false;
        drop();
    };
}
