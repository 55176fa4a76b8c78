// The page's one connection to the server.
import { createClient } from '@supabase/supabase-js';
import { createMadang, type PendingCall } from '../../src/index.ts';
import { readStored, storageKey } from '../page/stored.ts';
import { config } from './config.ts';
import { noteTraffic } from './traffic.ts';

export function hasStoredSession(): boolean {
  return readStored('session') !== null;
}

/**
 * supabase-js drops a session whose refresh is answered with anything but a 5xx, and a guest has no other key to
 * their character. So a rate limit or a proxy's page counts as no answer. Auth's own verdict on a token is a 400.
 */
const fetchKeepingSession: typeof fetch = async (input, init) => {
  const response = await fetch(input, init);
  const isRefresh = String(input).includes('grant_type=refresh_token');
  if (isRefresh && !response.ok && response.status !== 400)
    throw new TypeError(`Auth answered ${response.status}`);
  return response;
};

export const supabase = createClient(config.supabaseUrl, config.publishableKey, {
  // Otherwise a stranger's link with a token in it would replace whoever is playing here.
  auth: { storageKey: storageKey('session'), detectSessionInUrl: !hasStoredSession() },
  global: { fetch: fetchKeepingSession },
});

export const madang = createMadang(supabase, {
  functionsUrl: config.functionsUrl ?? location.origin,
  onTraffic: noteTraffic,
});

/** Only one of these may be under way. Chat has its own line, and a newer step in a skirmish replaces the last. */
export function isMove({ name, body }: PendingCall): boolean {
  if (name === 'skirmish') return body.action !== 'move';
  return name !== 'chat' && name !== 'social';
}

export function hasPendingMove(): boolean {
  return madang.getState().pending.some(isMove);
}
