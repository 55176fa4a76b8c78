// What the stack takes from the machine it runs on: paths, ports and programs.
import { execFile, type ExecFileOptions } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type Server } from 'node:net';
import { resolve } from 'node:path';
import { promisify } from 'node:util';

export type Log = (line: string) => void;

export const HOST = '127.0.0.1';
export const REPO: string = resolve(import.meta.dirname, '../..');
export const NO_TELEMETRY = {
  DO_NOT_TRACK: '1',
  WRANGLER_SEND_METRICS: 'false',
  CLOUDFLARE_CF_FETCH_ENABLED: 'false',
};

export function origin(port: number): string {
  return `http://${HOST}:${port}`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export async function listen(server: Server, port: number): Promise<void> {
  try {
    await once(server.listen(port, HOST), 'listening');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error;
    throw new Error(`Port ${port} is in use: stop what holds it, or choose another with --port.`, {
      cause: error,
    });
  }
}

const handedOut = new Set<number>();

/** A port below the kernel's ephemeral range, so no outgoing connection takes it while its part is down. */
export async function freePort(preferred?: number): Promise<number> {
  for (let attempt = 0; attempt < 100; attempt++) {
    const port = (attempt === 0 && preferred) || randomInt(20_000, 32_000);
    if (port !== preferred && handedOut.has(port)) continue;
    handedOut.add(port);
    const probe = createServer();
    try {
      await listen(probe, port);
    } catch {
      continue;
    }
    await once(probe.close(), 'close');
    return port;
  }
  throw new Error(`No free port on ${HOST}.`);
}

/** Runs a program to its end and returns what it printed. A failure carries both of its streams. */
export async function run(
  program: string,
  args: string[],
  options: ExecFileOptions = {},
): Promise<string> {
  const running = promisify(execFile)(program, args, {
    ...options,
    encoding: 'utf8',
    maxBuffer: 64 << 20,
  });
  running.child.stdin?.end();
  try {
    return (await running).stdout.trim();
  } catch (error) {
    const { stdout = '', stderr = '' } = error as { stdout?: string; stderr?: string };
    throw new Error(`${program} failed: ${(stderr + stdout).trim() || messageOf(error)}`, {
      cause: error,
    });
  }
}
