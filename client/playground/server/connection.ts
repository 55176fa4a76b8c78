// The page's one connection to the server.
import { signal } from '@preact/signals';
import { createClient } from '@supabase/supabase-js';
import { createMadang, type PendingCall, type State } from '../../src/index.ts';
import { readStored, storageKey } from '../page/stored.ts';
import { config } from './config.ts';
import { noteTraffic } from './traffic.ts';

export function hasStoredSession(): boolean {
  return readStored('session') !== null;
}

/** A session whose guest never got a name is nobody's player. */
export function hasStoredPlayer(): boolean {
  return hasStoredSession() && readStored('entering') !== true;
}

/** While Auth refuses to renew the session because of a ban in Supabase's dashboard. */
export const isBannedByAuth = signal(false);

/**
 * supabase-js drops a session whose refresh is answered with anything but a 5xx, and a guest has no other key to
 * their character. So a rate limit, a proxy's page or a ban that may be lifted counts as no answer.
 */
const fetchKeepingSession: typeof fetch = async (input, init) => {
  const response = await fetch(input, init);
  if (!String(input).includes('grant_type=refresh_token')) return response;
  // This throws for a page that is not JSON, as it should.
  const { code, error_code } = await response.clone().json();
  isBannedByAuth.value = [code, error_code].includes('user_banned');
  if (response.ok || (response.status === 400 && !isBannedByAuth.value)) return response;
  throw new TypeError(`Auth answered ${response.status}`);
};

export const supabase = createClient(config.supabaseUrl, config.publishableKey, {
  // Otherwise a stranger's link with a token in it would replace whoever is playing here.
  auth: { storageKey: storageKey('session'), detectSessionInUrl: !hasStoredPlayer() },
  global: { fetch: fetchKeepingSession },
});

export const madang = createMadang(supabase, {
  functionsUrl: config.functionsUrl ?? location.origin,
  onTraffic: noteTraffic,
});

/** For what follows from a change, such as a sound, and not from the state alone. */
export function onStateChange(listener: (before: State, now: State) => void): void {
  let last = madang.getState();
  madang.subscribe(() => {
    const before = last;
    last = madang.getState();
    listener(before, last);
  });
}

/** Only one of these may be under way. Chat has its own line, and a newer step in a skirmish replaces the last. */
export function isMove({ name, body }: PendingCall): boolean {
  if (name === 'skirmish') return body.action !== 'move';
  return name !== 'chat' && name !== 'social';
}

export function hasPendingMove(): boolean {
  return madang.getState().pending.some(isMove);
}
