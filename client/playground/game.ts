// The page's one connection to the server, as signals.
import { signal } from '@preact/signals';
import { createClient } from '@supabase/supabase-js';
import { createMadang, type Madang, type Traffic } from '../src/index.ts';

const MOVES_KEPT = 200;
const POLLS_KEPT = 40;
const NOTICE_MS = 4000;

/** A signal that outlives a reload of this tab. */
export function remembered(name: string, first: string) {
  const value = signal(sessionStorage.getItem(name) ?? first);
  value.subscribe((next) => sessionStorage.setItem(name, next));
  return value;
}

const config = await fetch('config.json');
if (!config.ok) throw new Error(`config.json answered ${config.status}`);
const {
  supabaseUrl,
  publishableKey,
  functionsUrl,
}: { supabaseUrl: string; publishableKey: string; functionsUrl?: string } = await config.json();

// Each tab is a player of its own. Tabs that share a storage key would tell each other of every sign-in.
const storageKey = remembered('tab', `guest-${Math.random().toString(36).slice(2)}`).value;
export const supabase = createClient(supabaseUrl, publishableKey, {
  auth: { storage: sessionStorage, storageKey },
});

/** Newest first. */
export const traffic = signal<(Traffic & { no: number })[]>([]);

export function isPoll(entry: Traffic): boolean {
  return entry.kind !== 'event' && entry.name === 'sync';
}

export const madang = createMadang(supabase, {
  functionsUrl: functionsUrl ?? supabaseUrl,
  onTraffic(entry) {
    const earlier = traffic.peek();
    // Counted apart, so that a page left open does not poll the player's moves out of the list.
    let [polls, moves] = [POLLS_KEPT, MOVES_KEPT];
    const kept = earlier.filter((it) => (isPoll(it) ? polls-- : moves--) > 0);
    traffic.value = [{ ...entry, no: (earlier[0]?.no ?? 0) + 1 }, ...kept];
  },
});

export const state = signal(madang.getState());
madang.subscribe(() => (state.value = madang.getState()));

export const notice = signal<string | null>(null);
let noticeTimer: ReturnType<typeof setTimeout> | undefined;

export function tell(text: string): void {
  notice.value = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (notice.value = null), NOTICE_MS);
}

/** Calls a function, and shows the server's words if it says no. */
export const act: Madang['call'] = async (name, body, options) => {
  const result = await madang.call(name, body, options);
  if (result.success === false && result.code !== 'replaced') tell(result.message);
  return result;
};

madang.onSettled((result) =>
  tell(result.success ? '기다리던 요청이 처리되었습니다' : result.message),
);

/** The server keeps an ended fight until the next one, so the page remembers which result was read. */
export const dismissedFight = remembered('dismissed', '');
