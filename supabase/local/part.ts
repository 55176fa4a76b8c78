// Both ends of a part that runs as a Node process of its own.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { flushCompileCache } from 'node:module';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { type Log, messageOf, NO_TELEMETRY, REPO } from './host.ts';
import { type Launch, Supervisor } from './supervisor.ts';

// The environment, because arguments would show the keys to every user of the machine.
const CONFIG_VARIABLE = 'MADANG_PART_CONFIG';
// wrangler and lite are megabytes of JavaScript, and a part may start many times.
const COMPILE_CACHE = { NODE_COMPILE_CACHE: join(REPO, 'node_modules/.cache/compiled') };

export interface PartOptions<Config> {
  name: string;
  /** The module that calls `runPart`. */
  main: string;
  config: Config;
  env?: Record<string, string>;
  log: Log;
  /** Takes standard output instead of `log`. */
  onOutput?: Log;
}

export function nodePart<Config>({
  name,
  main,
  config,
  env,
  log,
  onOutput,
}: PartOptions<Config>): Supervisor {
  const launch = (): Launch => {
    const child = spawn(process.execPath, ['--disable-warning=ExperimentalWarning', main], {
      detached: true,
      env: {
        ...process.env,
        ...NO_TELEMETRY,
        ...COMPILE_CACHE,
        ...env,
        [CONFIG_VARIABLE]: JSON.stringify(config),
      },
      stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
    });
    const named: Log = (line) => log(`${name}: ${line}`);
    let said = '';
    if (child.stdout && child.stderr) {
      createInterface(child.stdout).on('line', onOutput ?? named);
      createInterface(child.stderr).on('line', (line) => {
        said = `${said}\n${line}`.slice(-2000);
        named(line);
      });
    }
    return {
      child,
      serving: (signal) => once(child, 'message', { signal }),
      lastWords: () => said.trim(),
    };
  };
  // No part but Postgres holds anything worth saving.
  return new Supervisor({ name, launch, stopSignal: 'SIGKILL', attempts: 2, log });
}

/** Ends this part for the supervisor to respawn: swallowing a failure would hang its connection pool. */
export function crash(error: unknown): never {
  console.error(messageOf(error));
  process.exit(1);
}

export async function runPart<Config>(serve: (config: Config) => Promise<void>): Promise<void> {
  process.on('uncaughtException', crash);
  await serve(JSON.parse(process.env[CONFIG_VARIABLE] ?? '') as Config).catch(crash);
  // Node would write the cache on exit, but a part ends by SIGKILL.
  flushCompileCache();
  process.send?.('serving');
}
