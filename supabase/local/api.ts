// The Auth and Data APIs: @supabase/lite over the real Postgres, with its differences from hosted corrected.
import { createServer } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import { App } from '@supabase/lite';
import { createPostgresConnection, type PostgresConnection } from '@supabase/lite/postgres';
import type { PostgresType } from 'postgres';
import { withAuthAdmin } from './auth-admin.ts';
import { withGuests } from './auth-guests.ts';
import { connect, watchPostgres } from './database/connect.ts';
import { listen } from './host.ts';
import type { Keys } from './keys.ts';
import { crash, runPart } from './part.ts';

export interface ApiConfig {
  port: number;
  /** The front door, where the links in e-mails lead. */
  siteUrl: string;
  databaseUrl: string;
  keys: Keys;
  tokenSeconds: number;
}

/** lite hands over JSON as text, which its own serialiser would encode again. */
function jsonType(oid: number): PostgresType {
  const serialize = (value: unknown): string =>
    typeof value === 'string' ? value : JSON.stringify(value);
  return { to: oid, from: [oid], serialize, parse: (text: string): unknown => JSON.parse(text) };
}

/** PostgREST writes `2026-01-02T03:04:05+00:00` where Postgres writes `2026-01-02 03:04:05+00`. */
function timestampType(oid: number): PostgresType {
  const parse = (text: string): string =>
    text.replace(' ', 'T').replace(/(:\d\d(?:\.\d+)?[+-]\d\d)$/, '$1:00');
  return { to: oid, from: [oid], serialize: (value: unknown) => value, parse };
}

async function openConnection(url: string): Promise<PostgresConnection> {
  const types = {
    json: jsonType(114),
    jsonb: jsonType(3802),
    timestamp: timestampType(1114),
    timestamptz: timestampType(1184),
  };
  const connection = createPostgresConnection({ url, postgresOptions: { types } });
  // Left "unknown", the first request grants ALL on every table to anon and authenticated.
  Object.assign(connection, { rlsState: 'active' });
  await connection.driver.listen('pgrst', () => void connection.clearSchemaCache());
  return connection;
}

await runPart<ApiConfig>(async ({ port, siteUrl, databaseUrl, keys, tokenSeconds }) => {
  await watchPostgres(databaseUrl, crash);
  const connection = await openConnection(databaseUrl);
  const app = new App({
    connection,
    api: { schemas: ['public'], external_url: siteUrl },
    auth: {
      enabled: true,
      jwt_secret: keys.jwtSecret,
      jwt_expiry: tokenSeconds,
      publishable_key: keys.publishableKey,
      secret_key: keys.secretKey,
      site_url: siteUrl,
      enable_signup: true,
      enable_anonymous_sign_ins: true,
      email: { enable_confirmations: false },
    },
    options: { server: { disableStudio: true, disableFallback: true } },
  });
  await app.init();
  await connection.introspect({ useCache: true });

  // Without a peer address lite trusts no caller for being on this machine.
  const lite = (request: Request): Promise<Response> => app.fetch(request, { peerAddress: null });
  const sql = connect(databaseUrl);
  const server = createServer(getRequestListener(withAuthAdmin(withGuests(lite, sql), sql, keys)));
  // Closing an idle connection would race with a Worker that is about to reuse it.
  server.keepAliveTimeout = 0;
  await listen(server, port);
});
