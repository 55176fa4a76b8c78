// A Postgres cluster of the stack's own, set up like a hosted project.
import { spawn } from 'node:child_process';
import { closeSync, existsSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { freePort, HOST, type Log, run } from '../host.ts';
import { randomToken, remembered } from '../keys.ts';
import { type Launch, signal, Supervisor } from '../supervisor.ts';
import { bootstrap, createRoles, type DefaultGrants } from './bootstrap.ts';
import { untilAccepting, withDatabase } from './connect.ts';
import {
  type Account,
  clusterHome,
  findBinDir,
  handOver,
  offersPgCron,
  serverAccount,
} from './installation.ts';

export interface PostgresOptions {
  /** Keeps the data across runs. Without it the cluster is removed by `stop`. */
  stateDir?: string;
  /** Default: `POSTGRES_BIN`, then the machine's own. */
  binDir?: string;
  /** Default: new. */
  defaultGrants?: DefaultGrants;
  /** False takes the `cron` stand-in even where pg_cron is installed. */
  pgCron?: boolean;
  log?: Log;
}

export interface Database {
  /** As `postgres`, which is not a superuser. */
  url: string;
  superuserUrl: string;
  /** As the Data API's login role. */
  authenticatorUrl: string;
  hasPgCron: boolean;
}

export interface Cluster extends Database {
  /** Holds `data/` and `postgres.log`. */
  home: string;
  /** Another bootstrapped database. pg_cron serves only the first, so here `cron` only records jobs. */
  createDatabase(options?: { name?: string; defaultGrants?: DefaultGrants }): Promise<Database>;
  kill(): Promise<void>;
  start(): Promise<void>;
  stop(): Promise<void>;
}

interface Server {
  binDir: string;
  home: string;
  account: Account;
  port: number;
  password: string;
}

const SUPERUSER = 'supabase_admin';
// A UTF-8 character type, so that lower() reaches beyond ASCII.
const LOCALE = process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8';

function database({ port, password }: Server, name: string, hasPgCron: boolean): Database {
  const as = (role: string): string =>
    `postgresql://${role}:${password}@${HOST}:${port}/${name}?sslmode=disable`;
  return {
    url: as('postgres'),
    superuserUrl: as(SUPERUSER),
    authenticatorUrl: as('authenticator'),
    hasPgCron,
  };
}

function spawnOptions({
  account,
  password,
}: Server): Account & { cwd: string; env: NodeJS.ProcessEnv } {
  // pg_cron logs in like any client, and takes its password from the server's environment.
  return {
    ...account,
    cwd: '/',
    env: { PATH: process.env.PATH, LC_ALL: LOCALE, TZ: 'UTC', PGPASSWORD: password },
  };
}

async function initdb(server: Server, durable: boolean): Promise<void> {
  const data = join(server.home, 'data');
  const passwordFile = join(server.home, 'password');
  rmSync(data, { recursive: true, force: true });
  writeFileSync(passwordFile, server.password, { mode: 0o600 });
  handOver(passwordFile, server.account);
  const args = [
    '-D',
    data,
    '-U',
    SUPERUSER,
    `--pwfile=${passwordFile}`,
    '--auth=scram-sha-256',
    '--encoding=UTF8',
  ];
  await run(
    join(server.binDir, 'initdb'),
    durable ? args : [...args, '--no-sync'],
    spawnOptions(server),
  );
  rmSync(passwordFile);
}

/** Each backend leads a process group of its own, and a busy one would outlive the postmaster and commit. */
async function killBackends(postmaster: number): Promise<void> {
  signal(postmaster, 'SIGSTOP');
  const backends = await run('pgrep', ['-P', String(postmaster)]).catch(() => '');
  for (const pid of backends.match(/\d+/g) ?? []) signal(Number(pid), 'SIGKILL');
}

function supervise(server: Server, preloadPgCron: boolean, log: Log): Supervisor {
  const settings = {
    listen_addresses: HOST,
    port: server.port,
    unix_socket_directories: '',
    max_connections: 200,
    timezone: 'UTC',
    // The relay reads `realtime.messages` from a replication slot.
    wal_level: 'logical',
    ...(preloadPgCron && {
      shared_preload_libraries: 'pg_cron',
      'cron.host': HOST,
      'cron.log_statement': 'off',
    }),
  };
  const args = Object.entries(settings).flatMap(([name, value]) => ['-c', `${name}=${value}`]);
  const logFile = join(server.home, 'postgres.log');
  const launch = (): Launch => {
    const output = openSync(logFile, 'a');
    const child = spawn(
      join(server.binDir, 'postgres'),
      ['-D', join(server.home, 'data'), ...args],
      {
        ...spawnOptions(server),
        detached: true,
        stdio: ['ignore', output, output],
      },
    );
    closeSync(output);
    return {
      child,
      serving: (exited) => untilAccepting(database(server, 'postgres', false).superuserUrl, exited),
      lastWords: () => readFileSync(logFile, 'utf8').trim().split('\n').slice(-2).join('\n'),
    };
  };
  // It refuses to start while an earlier server on the same data is still on its way out.
  return new Supervisor({
    name: 'postgres',
    launch,
    stopSignal: 'SIGINT',
    attempts: 12,
    beforeKill: killBackends,
    log,
  });
}

/** Brings up to date what depends on the date or the port. Returns whether pg_cron is the real one. */
function refresh(server: Server): Promise<boolean> {
  return withDatabase(database(server, 'postgres', false).superuserUrl, async (sql) => {
    await sql`select local_stack.rotate_message_partitions()`;
    const installed = await sql`select from pg_extension where extname = 'pg_cron'`;
    if (installed.length > 0) await sql`update cron.job set nodeport = ${server.port}`;
    return installed.length > 0;
  });
}

export async function startPostgres(options: PostgresOptions = {}): Promise<Cluster> {
  const { stateDir, defaultGrants = 'new', log = () => {} } = options;
  const binDir = findBinDir(options.binDir);
  const account = await serverAccount();
  const pgCron = options.pgCron !== false && (await offersPgCron(binDir));
  const home = await clusterHome(stateDir, account);
  const suggested = await freePort();
  const saved = remembered(join(home, 'server.json'), () => ({
    port: suggested,
    password: randomToken(16),
  }));
  const server: Server = {
    binDir,
    home,
    account,
    port: await freePort(saved.port),
    password: saved.password,
  };
  const supervisor = supervise(server, pgCron, log);
  const { superuserUrl } = database(server, 'postgres', pgCron);

  const stop = async (): Promise<void> => {
    await supervisor.stop();
    if (stateDir === undefined) rmSync(home, { recursive: true, force: true });
  };
  const createDatabase: Cluster['createDatabase'] = async (wanted = {}) => {
    const name = wanted.name ?? `db_${randomToken(6)}`;
    await withDatabase(superuserUrl, (sql) => sql`create database ${sql(name)}`);
    const created = database(server, name, false);
    await withDatabase(created.superuserUrl, (sql) =>
      bootstrap(sql, wanted.defaultGrants ?? defaultGrants, false),
    );
    return created;
  };

  try {
    // Written last, so a first start that was interrupted is simply made again.
    const marker = join(home, 'bootstrapped');
    const isNew = !existsSync(marker);
    if (isNew) {
      log('Creating the Postgres cluster');
      await initdb(server, stateDir !== undefined);
    }
    await supervisor.start();
    if (isNew) {
      await withDatabase(superuserUrl, async (sql) => {
        await createRoles(sql, server.password);
        await bootstrap(sql, defaultGrants, pgCron);
      });
      writeFileSync(marker, '');
    }
    const main = database(server, 'postgres', await refresh(server));
    return {
      ...main,
      home,
      createDatabase,
      kill: () => supervisor.kill(),
      start: () => supervisor.start(),
      stop,
    };
  } catch (error) {
    await stop();
    throw error;
  }
}
