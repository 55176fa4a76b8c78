// What a migrated database offers through the Data API, and to an operator's SQL.
import { join } from 'node:path';
import type { Sql, TransactionSql } from 'postgres';

export async function databaseLines(sql: Sql | TransactionSql): Promise<string[]> {
  const rows = await sql.file(join(import.meta.dirname, 'database.sql'));
  return rows.map(({ line }) => line as string);
}
