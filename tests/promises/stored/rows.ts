// Whether the rows that a release stored came through the migrations. New rows and columns may join them.
import type { Sql } from 'postgres';

/** Every column as text, so that a document is compared byte for byte. */
type Row = Record<string, string | null>;
export type Tables = Map<string, Row[]>;

/** Content and wording, which come with the code and are not the users'. */
const DEPLOYED = [
  'madang.catalog',
  'madang.healer',
  'madang.altar',
  'public.maps',
  'madang.legacy_feature.hooks',
  'madang.legacy_feature.allows',
];

/** Columns that a migration has moved, and how to read each in its released place. */
const MOVED: Record<string, Record<string, string>> = {
  'madang.match': { swept_at: '(select swept_at from madang.swept_match where match_id = id)' },
};

/** None if the table is gone. */
async function rowsOf(sql: Sql, table: string): Promise<Row[]> {
  const columns = await sql`
    select attname, quote_ident(attname) as quoted from pg_attribute
    where attrelid = to_regclass(${table}) and attnum > 0 and not attisdropped`;
  const kept = columns.filter(({ attname }) => !DEPLOYED.includes(`${table}.${attname}`));
  if (kept.length === 0) return [];
  const moved = Object.entries(MOVED[table] ?? {}).filter(
    ([name]) => !kept.some(({ attname }) => attname === name),
  );
  const list = [
    ...kept.map(({ quoted }) => `${quoted}::text`),
    ...moved.map(([name, reading]) => `${reading}::text as ${name}`),
  ].join(', ');
  return sql.unsafe<Row[]>(`select ${list} from ${table}`);
}

export async function readTables(sql: Sql, names: string[]): Promise<Tables> {
  const tables: Tables = new Map();
  for (const name of names.filter((name) => !DEPLOYED.includes(name)))
    tables.set(name, await rowsOf(sql, name));
  return tables;
}

export async function lostRows(sql: Sql, before: Tables): Promise<string[]> {
  const after = await readTables(sql, [...before.keys()]);
  return [...before].flatMap(([table, rows]) => {
    const survives = (old: Row): boolean =>
      after.get(table)!.some((now) => Object.keys(old).every((key) => now[key] === old[key]));
    const lost = rows.filter((row) => !survives(row)).length;
    return lost > 0 ? [`${table}: ${lost} of ${rows.length} rows are gone or changed`] : [];
  });
}
