// What a Worker itself costs, with an ES256 token and a store that only repeats recorded answers.
import { join } from 'node:path';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';
import { DEFAULT_RELEASE } from '../../supabase/local/workers/workers.ts';
import { Player, warrior } from '../support/player.ts';
import { json, startProxy } from '../support/proxy.ts';
import { atMost, type Figure, interleaved, median, medianRatio, report } from './figures.ts';
import { fire, type Shot, volley } from './load.ts';
import { champion, SCENES } from './scenes.ts';
import { type Exchange, onRecordedStage } from './stage.ts';
import { canReadCpu, startAlone } from './workerd.ts';

const CRON_SECRET = 'benchmark';
const FLOOR = join(import.meta.dirname, 'floor.js');
const scriptOf = (name: string) => join(DEFAULT_RELEASE, 'workers', name, 'index.js');

type Take = Shot & { exchanges: Exchange[] };

/** One real request to each function, with what the database answered. */
const recordTakes = () =>
  onRecordedStage(async (stage, record, stack) => {
    const takes: Record<string, Take> = {};
    const take = async (shot: Shot) =>
      (takes[shot.name] = {
        ...shot,
        exchanges: await record(() => fire(stack.functionsUrl, shot)),
      });
    for (const scene of Object.values(SCENES)) {
      // Well into the match, when its log is as long as it gets.
      for (const shot of await (await scene(stage))(10)) await take(shot);
    }
    const one = await champion(stage);
    const other = await champion(stage);
    const newcomer = await Player.signUp(stage.env);
    const scheduler = { token: stage.env.CRON_SECRET };
    const rest: [{ token: string }, string, object][] = [
      [newcomer, 'character', { action: 'create', character: warrior() }],
      [newcomer, 'inventory', { action: 'shop' }],
      [newcomer, 'travel', { mapId: 'market_square' }],
      [one, 'consume-stamina', { amount: 1 }],
      [one, 'chat', { action: 'say', content: '안녕하세요' }],
      [one, 'duel', { action: 'request', targetId: other.id }],
      [one, 'word-room', { action: 'create' }],
      [one, 'battle', { action: 'start', monsterId: 'squirrel' }],
      [one, 'sync', {}],
      [other, 'skirmish', { action: 'start', monsterId: 'squirrel' }],
      [scheduler, 'recover-stamina', {}],
    ];
    for (const [{ token }, name, body] of rest) await take({ name, token, body });
    await stage.sql`update madang.match set due_at = now() where kind = 'skirmish'`;
    await take({ name: 'sweep', ...scheduler, body: {} });
    return takes;
  });

async function cannedStore() {
  const { publicKey, privateKey } = await generateKeyPair('ES256');
  const fixed = {
    'jwks.json': JSON.stringify({ keys: [{ ...(await exportJWK(publicKey)), kid: 'key' }] }),
    floor_read: '1',
    floor_write: '2',
    madang_status: '{}',
  };
  let answers: Record<string, string> = fixed;
  const server = await startProxy('', async ({ path }) => ({
    ...json(null),
    body: answers[path.split('/').at(-1)!]!,
  }));
  return {
    ...server,
    vars: { SUPABASE_URL: server.url, SUPABASE_SECRET_KEY: 'sb_secret_benchmark', CRON_SECRET },
    /** From now on it answers as it did to this request. Returns the request, under a new token. */
    async cue({ name, body, exchanges }: Take): Promise<Shot> {
      answers = {
        ...fixed,
        ...Object.fromEntries(exchanges.map(({ rpc, answer }) => [rpc, answer])),
      };
      const sub = exchanges[0]!.args.p_request?.caller;
      const claims = new SignJWT({
        sub,
        aud: 'authenticated',
        role: 'authenticated',
      }).setExpirationTime('1h');
      return {
        name,
        body,
        token: sub
          ? await claims.setProtectedHeader({ alg: 'ES256', kid: 'key' }).sign(privateKey)
          : CRON_SECRET,
      };
    },
  };
}

type Store = Awaited<ReturnType<typeof cannedStore>>;
type Alone = Awaited<ReturnType<typeof startAlone>>;
const FLOOR_SHOT = { name: 'floor', token: '', body: { id: 1 } };

async function cpuMsEach(worker: Alone, shot: Shot, count: number) {
  const before = worker.cpuMs();
  await volley(worker.url, [Array(count).fill(shot)]);
  return (worker.cpuMs() - before) / count;
}

async function warm(store: Store, take: Take, rounds: number) {
  const attack = await startAlone(scriptOf('attack'), store.vars);
  const floor = await startAlone(FLOOR, store.vars);
  const shot = await store.cue(take);
  const memoryMiBAfter = async (actions: number) => {
    await volley(attack.url, Array(4).fill(Array(actions / 4).fill(shot)));
    const status = await fetch(attack.url, { headers: { authorization: `Bearer ${CRON_SECRET}` } });
    return ((await status.json()) as { memory_bytes: number }).memory_bytes / 2 ** 20;
  };
  const [early, late] = [await memoryMiBAfter(1000), await memoryMiBAfter(9000)];
  const figures = [
    atMost('wasm memory: MiB after 10,000 attacks', late, 32),
    atMost('wasm memory: MiB more than after 1,000', late - early, 0),
  ];
  if (canReadCpu) {
    await volley(floor.url, Array(4).fill(Array(2500).fill(FLOOR_SHOT)));
    const cpu = await interleaved(rounds, {
      attack: () => cpuMsEach(attack, shot, 1000),
      floor: () => cpuMsEach(floor, FLOOR_SHOT, 1000),
    });
    figures.push(
      report('warm CPU: ms for the floor', median(cpu.floor)),
      report('warm CPU: ms for an attack', median(cpu.attack)),
      atMost("warm CPU: an attack's over the floor's", medianRatio(cpu.attack, cpu.floor), 2),
    );
  }
  for (const worker of [attack, floor]) worker.stop();
  return figures;
}

async function cold(store: Store, takes: Record<string, Take>, rounds: number) {
  const first = async (script: string, shot: Shot) => {
    const worker = await startAlone(script, store.vars);
    return cpuMsEach(worker, shot, 1).finally(worker.stop);
  };
  const functions = Object.values(takes).map((take) => [
    take.name,
    async () => first(scriptOf(take.name), await store.cue(take)),
  ]);
  const results = await interleaved<string, number>(rounds, {
    floor: () => first(FLOOR, FLOOR_SHOT),
    ...Object.fromEntries(functions),
  });
  return Object.entries(results).map(([name, values]) =>
    report(`first request: ms of CPU for ${name}`, median(values)),
  );
}

export async function workerCpu(rounds: number): Promise<Figure[]> {
  if (!canReadCpu) console.error('Skipped: the CPU figures, which are read from /proc');
  const takes = await recordTakes();
  const store = await cannedStore();
  try {
    return [
      ...(await warm(store, takes.attack!, rounds)),
      ...(canReadCpu ? await cold(store, takes, rounds) : []),
    ];
  } finally {
    store.stop();
  }
}
