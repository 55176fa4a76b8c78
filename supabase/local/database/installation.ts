// The Postgres programs on this machine, and the account and folder that they can run in.
import {
  chownSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  rmSync,
  symlinkSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { run } from '../host.ts';

/** Empty when the server runs as the caller. */
export interface Account {
  uid?: number;
  gid?: number;
}

const DEBIAN_SERVERS = '/usr/lib/postgresql';
/** Survives a reboot, and every account can enter it. */
const SHARED_TMP = '/var/tmp';

export function findBinDir(chosen: string | undefined = process.env.POSTGRES_BIN): string {
  const debian = existsSync(DEBIAN_SERVERS) ? readdirSync(DEBIAN_SERVERS).sort().reverse() : [];
  const candidates = chosen
    ? [chosen]
    : [
        ...(process.env.PATH ?? '').split(delimiter),
        ...debian.map((major) => join(DEBIAN_SERVERS, major, 'bin')),
      ];
  const initdb = candidates.map((dir) => join(dir, 'initdb')).find((file) => existsSync(file));
  if (!initdb)
    throw new Error(
      `No initdb in ${chosen ?? 'PATH'}: install Postgres 15 or later, or start with ./x.`,
    );
  return dirname(realpathSync(initdb));
}

export async function offersPgCron(binDir: string): Promise<boolean> {
  const pgConfig = join(binDir, 'pg_config');
  return (
    existsSync(pgConfig) &&
    existsSync(join(await run(pgConfig, ['--sharedir']), 'extension/pg_cron.control'))
  );
}

/** Postgres refuses to run as root. */
export async function serverAccount(): Promise<Account> {
  if (process.getuid?.() !== 0) return {};
  const name = await run('id', ['-un', 'postgres']).catch(() => 'nobody');
  return { uid: Number(await run('id', ['-u', name])), gid: Number(await run('id', ['-g', name])) };
}

export function handOver(path: string, { uid, gid }: Account): void {
  if (uid !== undefined && gid !== undefined) chownSync(path, uid, gid);
}

function canEnter(dir: string, account: Account): Promise<boolean> {
  return run('test', ['-x', dir], { ...account, cwd: '/' }).then(
    () => true,
    () => false,
  );
}

/**
 * The cluster's folder: `<stateDir>/postgres`, or a temporary one. Where the server's account cannot
 * reach the state folder, as under /root, that name is a link to a folder which it can reach.
 */
export async function clusterHome(stateDir: string | undefined, account: Account): Promise<string> {
  let home: string;
  if (stateDir === undefined) {
    home = mkdtempSync(
      join((await canEnter(tmpdir(), account)) ? tmpdir() : SHARED_TMP, 'madang-postgres-'),
    );
  } else {
    mkdirSync(stateDir, { recursive: true });
    home = join(stateDir, 'postgres');
    if (!existsSync(home)) {
      // It may be a link whose target was removed.
      rmSync(home, { force: true });
      if (await canEnter(stateDir, account)) mkdirSync(home, { mode: 0o700 });
      else symlinkSync(mkdtempSync(join(SHARED_TMP, 'madang-postgres-')), home);
    }
  }
  handOver(home, account);
  return realpathSync(home);
}
