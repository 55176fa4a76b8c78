// What the hostile bots must not have achieved, and that the honest ones finished games beside them.
import type { Sql } from 'postgres';
import type { Json } from '../support/player.ts';
import type { Counts } from './counts.ts';
import { BAD_LINES, FOOD, FORGED, type Hostile } from './hostile.ts';

/** The commit that passes the budget is still stored. */
const LARGEST_COMMIT_BYTES = 200_000;

async function storedFindings(sql: Sql, ids: string[]) {
  const found = {
    'more lines in 10 s than allowed': await sql`
      select distinct sender_id from madang.settings, (
        select sender_id, count(*) over (partition by sender_id order by created_at range interval '9.999 s' preceding) as lines
        from chat_messages) windows
      where lines > lines_per_10_seconds`,
    'a bad line stored': await sql`select id from chat_messages where content = any (${BAD_LINES})`,
    'on the leaderboard without playing a word':
      await sql`select name from madang.word_standing where player_id = any (${ids}::uuid[])`,
    'past the budget': await sql`
      select player_id, hour_bytes from madang.usage, madang.settings where hour_bytes > bytes_per_hour + ${LARGEST_COMMIT_BYTES}`,
    'a bag past its limit': await sql`
      select user_id from inventory where user_id = any (${ids}::uuid[]) group by user_id having count(*) > 200`,
  };
  return Object.entries(found).flatMap(([what, rows]) =>
    rows.map((row) => `${what}: ${JSON.stringify(row)}`),
  );
}

async function countHonestEndings(sql: Sql, counts: Counts) {
  const [endings] = await sql`
    select
      count(*) filter (where payload->>'type' = 'battle_log' and payload->>'result' = 'victory')::int as "battles won",
      count(distinct payload#>>'{result,duelId}') filter (where payload#>>'{result,reason}' = 'knockout')::int as "duels by knockout",
      count(*) filter (where payload->>'type' = 'game_ended' and 2 <= (
        select count(*) from jsonb_each(payload->'final_scores') where value->>'computer' is null and (value->'words_count')::int > 0
      ))::int as "word games between people"
    from madang.event`;
  for (const [name, count] of Object.entries(endings!))
    counts.add('Played to the end', name, count);
}

/** `heardOnMap` is what an honest player heard on the map's own topic. `playedMs` is the run's length in game time. */
export async function auditHostile(
  sql: Sql,
  hostiles: Hostile[],
  heardOnMap: Json[],
  playedMs: number,
  counts: Counts,
) {
  await countHonestEndings(sql, counts);
  const mostFood = 100 + playedMs / 120_000 + FOOD.points;
  const ids = hostiles.flatMap(({ bot, alias }) => [bot.player.id, alias.player.id]);
  return [
    ...(await storedFindings(sql, ids)),
    ...hostiles.flatMap(({ gotAwayWith }) => gotAwayWith),
    ...hostiles
      .filter(({ foodPoints }) => foodPoints > mostFood)
      .map(({ foodPoints }) => `ate ${foodPoints} points of stamina`),
    ...heardOnMap
      .filter(({ content }) => content === FORGED)
      .map(() => 'a forged notice was heard'),
  ].map((finding) => `hostile: ${finding}`);
}
