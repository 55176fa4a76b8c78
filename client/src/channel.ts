// A Realtime channel that stays joined. supabase-js never rejoins one that the server has closed.
import type { RealtimeChannel, RealtimeChannelOptions } from '@supabase/supabase-js';
import { backoffMs } from './backoff.ts';
import type { Supabase } from './types.ts';

export interface ChannelPlan {
  topic: string;
  config: RealtimeChannelOptions['config'];
  /** Adds the listeners. It runs for each new channel. */
  listen(channel: RealtimeChannel): void;
  onJoined?(channel: RealtimeChannel): void;
  onLost?(): void;
}

/** Returns the function that leaves it. */
export function keepJoined(supabase: Supabase, plan: ChannelPlan): () => void {
  let current: RealtimeChannel | undefined;
  let retry: ReturnType<typeof setTimeout> | undefined;
  let failures = 0;
  let isWanted = true;

  const drop = (): void => {
    const old = current;
    current = undefined;
    clearTimeout(retry);
    retry = undefined;
    // Not `removeChannel`: in 2.89 it closes the app's socket under a join that follows at once.
    if (old && old.state !== 'closed') void old.unsubscribe();
  };

  const retryLater = (): void => {
    plan.onLost?.();
    if (isWanted) retry ??= setTimeout(open, backoffMs(failures++, 1000, 15_000));
  };

  const join = async (): Promise<void> => {
    drop();
    // A private topic is authorised by the token that the socket holds when it joins.
    await supabase.realtime.setAuth();
    if (!isWanted) return;
    const channel = (current = supabase.channel(plan.topic, { config: plan.config }));
    plan.listen(channel);
    channel.subscribe((status) => {
      if (channel !== current) return;
      if (status !== 'SUBSCRIBED') return retryLater();
      clearTimeout(retry);
      retry = undefined;
      failures = 0;
      plan.onJoined?.(channel);
    });
  };
  const open = (): void => void join().catch(retryLater);

  open();
  return () => {
    isWanted = false;
    drop();
  };
}
