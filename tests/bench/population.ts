// Many players, each a copy of one real row.
import type { Sql } from 'postgres';

/** Player number n has the id that ends in FIRST + n, so that pgbench can work it out. */
export const FIRST = 100_000_000_000;
export const PLAYER_PREFIX = '00000000-0000-4000-8000-';
export const MATCH_PREFIX = '11111111-0000-4000-8000-';

/** Copies `row` for each n. `columns` are SQL expressions of n. `admin` is the superuser, who may leave out the triggers. */
export async function copies(
  admin: Sql,
  table: string,
  row: object,
  count: number,
  columns: Record<string, string>,
) {
  const values = Object.keys(row).map((name) => columns[name] ?? `copy."${name}"`);
  await admin`set session_replication_role = replica`;
  await admin.unsafe(
    `insert into ${table} ("${Object.keys(row).join('", "')}") select ${values.join(', ')}
     from json_populate_record(null::${table}, $1::text::json) copy, generate_series(${FIRST}, ${FIRST + count - 1}) n`,
    [JSON.stringify(row)],
  );
}

export const PLAYER = `('${PLAYER_PREFIX}' || n)::uuid`;
export const MATCH = `('${MATCH_PREFIX}' || n)::uuid`;

export function addProfiles(admin: Sql, profile: object, count: number) {
  return copies(admin, 'profiles', profile, count, {
    id: PLAYER,
    version: '1',
    character: `copy."character" || jsonb_build_object('name', n::text)`,
  });
}

export async function rowsOf(
  sql: Sql,
  table: string,
  column: string,
  value: string,
): Promise<object[]> {
  return (
    await sql`select row_to_json(t) as row from ${sql(table)} t where ${sql(column)} = ${value}`
  ).map(({ row }) => row);
}
