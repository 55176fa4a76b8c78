// A Postgres cluster of the stack's own, set up like a hosted project.
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { freePort, type Log } from '../host.ts';
import { randomToken, remembered } from '../keys.ts';
import { bootstrap, createRoles, type DefaultGrants } from './bootstrap.ts';
import { withDatabase } from './connect.ts';
import { clusterHome, findBinDir, offersPgCron, serverAccount } from './installation.ts';
import { type Database, database, initdb, type Server, supervise } from './server.ts';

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

export interface Cluster extends Database {
  /** Holds `data/` and `postgres.log`. */
  home: string;
  /** Another bootstrapped database. pg_cron serves only the first, so here `cron` only records jobs. */
  createDatabase(options?: { name?: string; defaultGrants?: DefaultGrants }): Promise<Database>;
  kill(): Promise<void>;
  start(): Promise<void>;
  stop(): Promise<void>;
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
