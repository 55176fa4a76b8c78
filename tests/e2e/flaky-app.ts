// An app whose requests a test can lose, hold or refuse, and things for it to do.
import { type TestContext } from 'node:test';
import type { Answer, MadangOptions } from '../../client/src/index.ts';
import { type Json } from '../support/player.ts';
import { json, startProxy } from '../support/proxy.ts';
import { done, openApp } from './client-app.ts';
import { sql, stack } from './world.ts';

type Fate = 'pass' | 'lose request' | 'lose reply' | 'hang' | 429 | 500 | 503;

/** An app whose requests meet `network.fate`. `tried` has all that it sent, and `arrived` what the server got. */
export async function flakyApp(t: TestContext, options: Partial<MadangOptions> = {}) {
  const network = { fate: (_name: string): Fate => 'pass', hung: [] as (() => void)[] };
  const tried: Json[] = [];
  const arrived: Json[] = [];
  const proxy = await startProxy(stack.functionsUrl, async (call, forward) => {
    const name = call.path.split('/').at(-1)!;
    const request = {
      name,
      key: call.headers['idempotency-key'],
      ...JSON.parse(String(call.body)),
    };
    const fate = network.fate(name);
    tried.push(request);
    if (fate === 'lose request') throw new Error(fate);
    if (typeof fate === 'number')
      return json({ success: false, code: String(fate), message: '' }, fate);
    if (fate === 'hang') await new Promise<void>((resolve) => network.hung.push(resolve));
    arrived.push(request);
    const answer = await forward(call);
    if (fate === 'lose reply') throw new Error(fate);
    return answer;
  });
  t.after(proxy.stop);
  const app = await openApp(t, {
    functionsUrl: proxy.url,
    retryForMs: 600_000,
    timeoutMs: 600_000,
    ...options,
  });
  const settled: [string, Answer][] = [];
  app.madang.onSettled((result, { name }) => settled.push([name, result]));
  const named = (requests: Json[]) => (name: string) =>
    requests.filter((request) => request.name === name);
  return {
    ...app,
    settled,
    tried: named(tried),
    arrived: named(arrived),
    set: (fate: Fate, only?: string) =>
      void (network.fate = (name) => (!only || name === only ? fate : 'pass')),
    hung: network.hung,
    statuses: () => app.madang.getState().pending.map(({ status }) => status),
  };
}

export type FlakyApp = Awaited<ReturnType<typeof flakyApp>>;

export const codeOf = (result: { success: true } | { success: false; code: string }) =>
  result.success ? 'ok' : result.code;

export async function potions({ id }: FlakyApp) {
  const [stack] =
    await sql`insert into inventory (user_id, item_id, item_type, quantity) values (${id}, 'health_potion_small', 'consumable', 5) returning id`;
  const left = async () =>
    (await sql`select quantity from inventory where id = ${stack!.id}`)[0]!.quantity;
  return { drink: { action: 'use', inventoryId: stack!.id as string } as const, left };
}

export async function atTheScarecrow({ madang }: FlakyApp, fight: 'battle' | 'skirmish') {
  done(await madang.call('travel', { mapId: 'training_ground' }));
  done(await madang.call(fight, { action: 'start', monsterId: 'scarecrow' }));
}
