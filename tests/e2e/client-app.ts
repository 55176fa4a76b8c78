// An app that uses the client package, on a network that a test can spoil.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import type { TestContext } from 'node:test';
import { createClient } from '@supabase/supabase-js';
import { createClient as createOldestClient } from 'supabase-js-oldest';
import {
  createMadang,
  type Failed,
  type GameEvent,
  type MadangOptions,
  type State,
  type Traffic,
} from '../../client/src/index.ts';
import { warrior } from '../support/player.ts';
import { eventually } from '../support/wait.ts';
import { env, stack } from './world.ts';

/** Both ends of the range that the package supports. Their Realtime clients share little code. */
export const LIBRARIES = {
  newest: createClient,
  oldest: createOldestClient as unknown as typeof createClient,
};

/** So that whatever happens cannot be the work of a poll. */
export const NO_POLLS = { idlePollMs: 36_000_000, busyPollMs: 36_000_000 };

export function done<Answer extends { success: boolean }>(answer: Answer): Exclude<Answer, Failed> {
  assert.ok(answer.success, JSON.stringify(answer));
  return answer as Exclude<Answer, Failed>;
}

export async function openApp(
  t: TestContext,
  options: Partial<MadangOptions> = {},
  library = createClient,
) {
  const network = { losesFrames: false, framesLost: 0 };
  class LossySocket extends WebSocket {
    constructor(url: string | URL) {
      super(url);
      this.addEventListener('message', (frame) => {
        const text =
          typeof frame.data === 'string' ? frame.data : Buffer.from(frame.data).toString();
        if (!network.losesFrames || !text.includes('"seq"')) return;
        network.framesLost++;
        frame.stopImmediatePropagation();
      });
    }
  }
  const supabase = library(env.SUPABASE_URL, env.SUPABASE_PUBLISHABLE_KEY, {
    auth: { persistSession: false, autoRefreshToken: false },
    realtime: { transport: LossySocket },
  });
  const traffic: Traffic[] = [];
  const events: GameEvent[] = [];
  // Not the Supabase URL: hosted, the functions have a host of their own.
  const madang = createMadang(supabase, {
    functionsUrl: stack.functionsUrl,
    onTraffic: (entry) => traffic.push(entry),
    ...options,
  });
  madang.on('*', (event) => events.push(event));

  const signUp = async () => {
    assert.ifError(
      (
        await supabase.auth.signUp({
          email: `${randomUUID()}@example.com`,
          password: 'a long password',
        })
      ).error,
    );
    const character = { ...warrior(), gender: 'male', race: 'human', preset: 'warrior' } as const;
    return done(await madang.call('character', { action: 'create', character })).player.id;
  };
  const cleanUps: (() => void)[] = [];
  t.after(async () => {
    for (const cleanUp of cleanUps) cleanUp();
    await supabase.realtime.disconnect();
  });
  const unanswered = () =>
    traffic.filter(({ kind }) => kind === 'request').length -
    traffic.filter(({ kind }) => kind === 'reply').length;
  const until = <T>(probe: (state: State) => T) => eventually(() => probe(madang.getState()));

  return {
    id: await signUp(),
    supabase,
    madang,
    network,
    traffic,
    events,
    signUp,
    until,
    cleanUps,
    /** Resolves once it has a snapshot and has stopped asking. */
    async connect({ live = true } = {}) {
      cleanUps.push(madang.connect());
      await until((state) => state.world && state.live === live && unanswered() === 0);
    },
    heard: (type: GameEvent['type']) =>
      eventually(() => events.find((event) => event.type === type)),
    /** How each stream event arrived, as `seq via`. */
    routes: () =>
      traffic.flatMap((entry) =>
        entry.kind === 'event' && 'seq' in entry.body ? [`${entry.body.seq} ${entry.via}`] : [],
      ),
  };
}

export type App = Awaited<ReturnType<typeof openApp>>;

export async function startDuel(challenger: App, target: App) {
  done(await challenger.madang.call('duel', { action: 'request', targetId: target.id }));
  const { challengerId } = await target.until(({ challenges }) => challenges[0]);
  done(await target.madang.call('duel', { action: 'respond', challengerId, accept: true }));
  await challenger.until(({ duel }) => duel);
}

export async function withoutRelay(use: () => Promise<void>) {
  await stack.kill('relay');
  try {
    await use();
  } finally {
    await stack.start('relay');
  }
}
