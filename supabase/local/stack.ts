// The whole local stack: Postgres, the Auth and Data APIs, the Realtime relay and the Workers behind one URL.
import { mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { ApiConfig } from './api.ts';
import { startCronTimer } from './database/cron-timer.ts';
import { migrate } from './database/migrations.ts';
import { poolerUrl, preparePooler } from './database/pooler.ts';
import { type PostgresOptions, startPostgres } from './database/postgres.ts';
import { provision } from './database/provision.ts';
import { openFrontDoor } from './front-door.ts';
import { freePort, origin, REPO } from './host.ts';
import { type Keys, newKeys, randomToken, remembered } from './keys.ts';
import { nodePart } from './part.ts';
import type { RelayConfig } from './relay/main.ts';
import {
  DEFAULT_RELEASE,
  SOCKET_RELEASE,
  startWorkers,
  type Workers,
  type WorkersOptions,
} from './workers/workers.ts';

export type { DefaultGrants } from './database/bootstrap.ts';
export { pushMigrations, supabaseCli } from './database/migrations.ts';
export { type Cluster, type PostgresOptions, startPostgres } from './database/postgres.ts';
export type { Database } from './database/server.ts';
export { startWorkers, type Workers, type WorkersOptions } from './workers/workers.ts';

export type Part = 'postgres' | 'api' | 'relay' | 'pooler' | 'workers';

export interface StackOptions extends PostgresOptions, Omit<WorkersOptions, 'vars' | 'socketUrl'> {
  /** The front door's. Default: 0, any free one. */
  port?: number;
  /** The folder that holds `supabase/`. Default: the repository. */
  migrationsWorkdir?: string;
  /** How long a sign-in's token lasts. Default: an hour, as on Supabase. */
  tokenSeconds?: number;
  /** Adds to or overrides the Workers' vars; undefined removes one. */
  workerVars?: WorkersOptions['vars'];
  /** Gives the URL at which the Workers reach the Data API, for a proxy between the two. */
  dataApiUrl?: (realUrl: string) => Promise<string>;
  /** True gives the Workers a Hyperdrive binding to PgBouncer. A function also puts a proxy between the two. */
  hyperdrive?: boolean | ((realUrl: string) => Promise<string>);
}

export interface StackEnv {
  SUPABASE_URL: string;
  SUPABASE_PUBLISHABLE_KEY: string;
  SUPABASE_SECRET_KEY: string;
  DATABASE_URL: string;
  CRON_SECRET: string;
}

export interface Stack {
  env: StackEnv;
  jwtSecret: string;
  superuserUrl: string;
  /** Origins that bypass the front door. The paths are the same. */
  apiUrl: string;
  functionsUrl: string;
  /** What the Workers were given, as a base for `startWorkers`. */
  workerVars: WorkersOptions['vars'];
  /** Likewise, with `hyperdrive`. */
  socketUrl: string | undefined;
  hasPgCron: boolean;
  /** SIGKILL. The part stays down until `start`, and comes back on the same port. */
  kill(part: Part): Promise<void>;
  start(part: Part): Promise<void>;
  stop(): Promise<void>;
}

type Cleanup = () => void | Promise<void>;

function loadKeys(stateDir: string | undefined): Keys {
  if (stateDir === undefined) return newKeys();
  mkdirSync(stateDir, { recursive: true });
  return remembered(join(stateDir, 'keys.json'), newKeys);
}

/** Unlike `Promise.all`, waits for both even if one fails, so that nothing starts after the clean-up. */
async function both<A, B>(first: Promise<A>, second: Promise<B>): Promise<[A, B]> {
  await Promise.allSettled([first, second]);
  return [await first, await second];
}

async function assemble(
  options: StackOptions,
  onStop: (cleanup: Cleanup) => void,
): Promise<Omit<Stack, 'stop'>> {
  const { port = 0, migrationsWorkdir = REPO, hyperdrive = false, log = () => {} } = options;
  const releaseDir = resolve(options.releaseDir ?? (hyperdrive ? SOCKET_RELEASE : DEFAULT_RELEASE));
  const keys = loadKeys(options.stateDir);
  const door = await openFrontDoor(port, join(releaseDir, 'playground'), keys.publishableKey);
  onStop(door.close);

  const [apiPort, relayPort] = [await freePort(), await freePort()];
  const apiUrl = origin(apiPort);
  const workerVars = {
    SUPABASE_URL: (await options.dataApiUrl?.(apiUrl)) ?? apiUrl,
    SUPABASE_SECRET_KEY: keys.secretKey,
    SUPABASE_JWT_SECRET: keys.jwtSecret,
    CRON_SECRET: keys.cronSecret,
    ...options.workerVars,
  };
  const pooledUrl = hyperdrive ? poolerUrl(await freePort(), randomToken(16)) : undefined;
  const socketUrl =
    pooledUrl && typeof hyperdrive === 'function' ? await hyperdrive(pooledUrl) : pooledUrl;

  const startSupabase = async () => {
    const postgres = await startPostgres(options);
    onStop(postgres.stop);
    await migrate(postgres, resolve(migrationsWorkdir), log);
    const secrets = {
      madang_functions_url: `${door.url}/functions/v1`,
      madang_cron_secret: keys.cronSecret,
    };
    await provision(postgres.url, secrets, releaseDir);

    const part = <Config>(name: Part, main: string, config: Config) => {
      const supervisor = nodePart({ name, main: join(import.meta.dirname, main), config, log });
      onStop(() => supervisor.stop());
      return supervisor;
    };
    const api = part<ApiConfig>('api', 'api.ts', {
      port: apiPort,
      siteUrl: door.url,
      databaseUrl: postgres.authenticatorUrl,
      keys,
      tokenSeconds: options.tokenSeconds ?? 3600,
    });
    const relay = part<RelayConfig>('relay', 'relay/main.ts', {
      port: relayPort,
      databaseUrl: postgres.superuserUrl,
      keys,
    });
    const pooler = pooledUrl ? await preparePooler(postgres, pooledUrl, log) : undefined;
    onStop(() => pooler?.stop());
    await both(both(api.start(), relay.start()), pooler?.start() ?? Promise.resolve());
    return { postgres, api, relay, pooler };
  };
  const startFunctions = async () => {
    const workers = await startWorkers({ ...options, releaseDir, vars: workerVars, socketUrl });
    onStop(workers.stop);
    return workers;
  };
  log('Starting Postgres, the APIs and the Workers');
  const [{ postgres, api, relay, pooler }, workers] = await both(startSupabase(), startFunctions());

  door.route('/rest/v1', apiUrl);
  door.route('/auth/v1', apiUrl);
  door.route('/realtime/v1', origin(relayPort));
  door.route('/functions/v1', workers.url);
  if (!postgres.hasPgCron) {
    log('pg_cron is not installed: a timer runs the scheduled jobs instead');
    onStop(startCronTimer(postgres, log));
  }

  const partNamed = (name: Part): Pick<Workers, 'kill' | 'start'> => {
    const part = { postgres, api, relay, pooler, workers }[name];
    if (!part) throw new Error(`This stack has no ${name}.`);
    return part;
  };
  let postgresIsDown = false;
  const kill = (part: Part): Promise<void> => {
    if (part === 'postgres') postgresIsDown = true;
    return partNamed(part).kill();
  };
  const start = async (part: Part): Promise<void> => {
    const started = partNamed(part).start();
    // These two cannot serve before Postgres does, and starting Postgres waits for them.
    if (postgresIsDown && (part === 'api' || part === 'relay')) return void started.catch(() => {});
    await started;
    if (part !== 'postgres') return;
    postgresIsDown = false;
    await Promise.all(
      [api, relay].filter(({ wanted }) => wanted).map((dependant) => dependant.start()),
    );
  };

  return {
    env: {
      SUPABASE_URL: door.url,
      SUPABASE_PUBLISHABLE_KEY: keys.publishableKey,
      SUPABASE_SECRET_KEY: keys.secretKey,
      DATABASE_URL: postgres.url,
      CRON_SECRET: keys.cronSecret,
    },
    jwtSecret: keys.jwtSecret,
    superuserUrl: postgres.superuserUrl,
    apiUrl,
    functionsUrl: workers.url,
    workerVars,
    socketUrl,
    hasPgCron: postgres.hasPgCron,
    kill,
    start,
  };
}

export async function startStack(options: StackOptions = {}): Promise<Stack> {
  const cleanups: Cleanup[] = [];
  let stopping: Promise<void> | undefined;
  const unwind = async (): Promise<void> => {
    for (const cleanup of cleanups.reverse()) await cleanup();
  };
  const stop = (): Promise<void> => (stopping ??= unwind());
  try {
    return { ...(await assemble(options, (cleanup) => cleanups.push(cleanup))), stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
