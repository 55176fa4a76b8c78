// What the tests of moderation do as the operator, and as a client that writes to the tables.
import { madang } from '../support/madang.ts';
import type { Player } from '../support/player.ts';
import { env, sql } from './world.ts';

export const admin = (...args: string[]) => madang(env, 'admin', ...args);

/** While `use` runs, `madang.settings` has these values. */
export async function withSettings<T>(values: Record<string, unknown>, use: () => Promise<T>) {
  const [before] = await sql`select ${sql(Object.keys(values))} from madang.settings`;
  await sql`update madang.settings set ${sql(values)}`;
  try {
    return await use();
  } finally {
    await sql`update madang.settings set ${sql(before!)}`;
  }
}

/** One request, with a row for each line. Returns the code of its refusal, or `ok`. */
export async function insertLines({ id, supabase }: Player, lines: string[], rest = {}) {
  const [profile] = await sql`select current_map_id from profiles where id = ${id}`;
  const row = { map_id: profile!.current_map_id, sender_id: id, sender_name: '', ...rest };
  const { error } = await supabase
    .from('chat_messages')
    .insert(lines.map((content) => ({ ...row, content })));
  return error ? error.details || error.message : 'ok';
}

/** Says a line through the function. Returns the same. */
export async function say(player: Player, content: string) {
  return (await player.send('chat', { action: 'say', content })).code ?? 'ok';
}
