// The database's tests run on the machine's Postgres, and on 17, which hosted Supabase runs.
import { after, before, describe } from 'node:test';
import type { Sql } from 'postgres';
import { connect } from '../../supabase/local/database/connect.ts';
import { type Cluster, type PostgresOptions, startPostgres } from '../../supabase/local/stack.ts';

export interface Server {
  binDir?: string;
  cluster: Cluster;
  /** As the owner of the migrations. */
  sql: Sql;
}

const { POSTGRES_BIN, POSTGRES17_BIN } = process.env;

export function onEachVersion(title: string, define: (binDir: string | undefined) => void) {
  describe(`${title}, on this machine's Postgres`, () => define(POSTGRES_BIN));
  describe(
    `${title}, on Postgres 17`,
    { skip: !POSTGRES17_BIN && 'POSTGRES17_BIN is not set' },
    () => define(POSTGRES17_BIN),
  );
}

/** A cluster for the enclosing suite. Its fields are there once the tests run. */
export function serverForSuite(
  options: PostgresOptions,
  prepare: (server: Server) => Promise<void>,
) {
  const server = { binDir: options.binDir } as Server;
  before(async () => {
    server.cluster = await startPostgres(options);
    server.sql = connect(server.cluster.url);
    await prepare(server);
  });
  after(async () => {
    await server.sql.end({ timeout: 0 });
    await server.cluster.stop();
  });
  return server;
}
