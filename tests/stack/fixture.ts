// A tiny project of the stack's own, so that these tests depend on neither the game's schema nor its Workers.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { after } from 'node:test';
import type { SupabaseClientOptions } from '@supabase/supabase-js';
import { connect } from '../../supabase/local/database/connect.ts';
import { type Stack, type StackOptions, startStack } from '../../supabase/local/stack.ts';
import { connectTo, signUp as newAccount } from '../support/player.ts';

const ECHO = `
import wasm from './index_bg.wasm';
export default {
  async fetch(request, env) {
    const { pathname } = new URL(request.url);
    if (pathname.endsWith('/unread')) return new Response(null, { status: 413 });
    if (pathname.endsWith('/throw')) throw new Error('thrown on purpose');
    const { LIMITER, ...vars } = env;
    const { success } = (await LIMITER?.limit({ key: pathname })) ?? { success: true };
    console.log('echo ' + pathname);
    const reply = { vars, body: await request.text(), wasm: wasm instanceof WebAssembly.Module };
    return Response.json(reply, { status: success ? 200 : 429 });
  },
};`;

function wranglerToml(name: string, bindings: string) {
  return `name = "madang-${name}"\nmain = "index.js"\ncompatibility_date = "2026-01-01"\n${bindings}`;
}

/** Writes a release and a migration, and returns the options that start them. */
export function project(migration: string, extraFiles: Record<string, string> = {}) {
  const dir = mkdtempSync(join(tmpdir(), 'madang-fixture-'));
  process.once('exit', () => rmSync(dir, { recursive: true, force: true }));
  const files = {
    'supabase/config.toml': 'project_id = "fixture"\n',
    'supabase/migrations/20260101000000_fixture.sql': migration,
    'playground/index.html': '<h1>마당</h1>',
    'workers/gateway/index.js':
      'export default { fetch: (request, env) => env.ECHO.fetch(request) };',
    'workers/gateway/wrangler.toml': wranglerToml(
      'gateway',
      '[[services]]\nbinding = "ECHO"\nservice = "madang-echo"',
    ),
    'workers/echo/index.js': ECHO,
    'workers/echo/index_bg.wasm': '\0asm\x01\0\0\0',
    'workers/echo/wrangler.toml': wranglerToml(
      'echo',
      '[[ratelimits]]\nname = "LIMITER"\nnamespace_id = "1"\nsimple = { limit = 5, period = 60 }',
    ),
    ...extraFiles,
  };
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), content);
  }
  return { releaseDir: dir, migrationsWorkdir: dir };
}

/** A stack, and a connection as `postgres`, that last until the file's tests end. */
export async function stackForFile(options: StackOptions) {
  const stack = await startStack(options);
  const sql = connect(stack.env.DATABASE_URL);
  after(async () => {
    await sql.end({ timeout: 0 });
    await stack.stop();
  });
  return { stack, sql };
}

export function client({ env }: Stack, key?: string, options?: SupabaseClientOptions<'public'>) {
  return connectTo(env, key, options);
}

export const signUp = (stack: Stack) => newAccount(stack.env);

export { eventually } from '../support/wait.ts';
