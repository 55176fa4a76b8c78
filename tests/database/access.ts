import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Sql } from 'postgres';
import { REPO } from '../../supabase/local/host.ts';

const doctor = (file: string) =>
  readFileSync(join(REPO, 'tools/cli/src/doctor', file), 'utf8').trim();

/** Each API role can do what the allow-list says, and nothing else. */
export async function assertAllowedRights(sql: Sql) {
  assert.deepEqual(
    (await sql.unsafe(doctor('rights.sql'))).map(({ line }) => line),
    doctor('allowed.txt').split('\n'),
  );
}
