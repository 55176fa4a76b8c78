// The Postgres server's process: its data folder, its settings, and the URLs that reach it.
import { spawn } from 'node:child_process';
import { closeSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { HOST, type Log, run } from '../host.ts';
import { type Launch, signal, Supervisor } from '../supervisor.ts';
import { untilAccepting } from './connect.ts';
import { type Account, handOver } from './installation.ts';

export interface Database {
  /** As `postgres`, which is not a superuser. */
  url: string;
  superuserUrl: string;
  /** As the Data API's login role. */
  authenticatorUrl: string;
  hasPgCron: boolean;
}

export interface Server {
  binDir: string;
  home: string;
  account: Account;
  port: number;
  password: string;
}

const SUPERUSER = 'supabase_admin';
// A UTF-8 character type, so that lower() reaches beyond ASCII.
const LOCALE = process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8';

export function database({ port, password }: Server, name: string, hasPgCron: boolean): Database {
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

export async function initdb(server: Server, durable: boolean): Promise<void> {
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

export function supervise(server: Server, preloadPgCron: boolean, log: Log): Supervisor {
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
