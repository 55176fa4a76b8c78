// Runs a program with none of this shell's own deployment settings.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { NO_TELEMETRY } from '../../supabase/local/host.ts';

const OURS =
  /^(SUPABASE_|CLOUDFLARE_|DATABASE_|CRON_SECRET|FUNCTIONS_URL|MADANG_ENV|BACKUP_DIR|PGPASSWORD)/;
const inherited = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !OURS.test(name)),
);

export async function execute(program: string, args: string[], env: object = {}) {
  const child = spawn(program, args, {
    env: { ...inherited, ...NO_TELEMETRY, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const [stdout, stderr, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  return { code: code as number, stdout, output: stdout + stderr };
}
