// One Worker in a workerd of its own, so that the process's CPU time is the Worker's.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  cpSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { HOST, origin, REPO } from '../../supabase/local/host.ts';

export const canReadCpu = existsSync('/proc/self/schedstat');

function config(hasWasm: boolean, vars: Record<string, string>) {
  const bindings = Object.entries(vars).map(
    ([name, text]) => `(name = "${name}", text = "${text}")`,
  );
  return `using Workerd = import "/workerd/workerd.capnp";
    const config :Workerd.Config = (
      sockets = [(name = "http", address = "${HOST}:0", http = (), service = "main")],
      services = [
        (name = "internet", network = (allow = ["local"])),
        (name = "main", worker = (
          compatibilityDate = "2026-12-01",
          bindings = [${bindings.join(', ')}],
          modules = [(name = "index.js", esModule = embed "index.js")${hasWasm ? ', (name = "index_bg.wasm", wasm = embed "index_bg.wasm")' : ''}]))]);`;
}

export async function startAlone(script: string, vars: Record<string, string>) {
  const dir = mkdtempSync(join(tmpdir(), 'madang-workerd-'));
  const wasm = join(script, '../index_bg.wasm');
  cpSync(script, join(dir, 'index.js'));
  if (existsSync(wasm)) cpSync(wasm, join(dir, 'index_bg.wasm'));
  writeFileSync(join(dir, 'config.capnp'), config(existsSync(wasm), vars));
  const child = spawn(
    join(REPO, 'node_modules/workerd/bin/workerd'),
    ['serve', 'config.capnp', '--control-fd=3'],
    {
      cwd: dir,
      stdio: ['ignore', 'ignore', 'ignore', 'pipe'],
    },
  );
  const kill = () => child.kill('SIGKILL');
  process.once('exit', kill);
  const died = once(child, 'exit').then(() =>
    Promise.reject(new Error(`workerd did not serve ${script}`)),
  );
  const [listening] = await Promise.race([once(child.stdio[3] as Readable, 'data'), died]);

  const threads = `/proc/${child.pid}/task`;
  const msOf = (thread: string) =>
    Number(readFileSync(`${threads}/${thread}/schedstat`, 'utf8').split(' ')[0]) / 1e6;
  return {
    url: origin(JSON.parse(listening).port),
    pid: child.pid!,
    /** Of every thread, so compilation and garbage collection count. */
    cpuMs: () => readdirSync(threads).reduce((sum, thread) => sum + msOf(thread), 0),
    stop() {
      process.off('exit', kill);
      kill();
      rmSync(dir, { recursive: true });
    },
  };
}
