// Each chapter checks what it tells, so the demo is a test too.
import assert from 'node:assert/strict';
import { randomInt } from 'node:crypto';
import type { Sql } from 'postgres';
import { withDatabase } from '../../supabase/local/database/connect.ts';
import type { StackEnv } from '../../supabase/local/stack.ts';
import { firstIs, openRoom, startBattle, startDuel } from '../support/games.ts';
import { type Json, Player, signUp, warrior } from '../support/player.ts';
import { eventually } from '../support/wait.ts';
import { wordFor } from '../support/words.ts';

const chapter = (title: string) => console.log(`\n${title}`);
const tell = (line: string) => console.log(`  ${line}`);

/** Calls the functions as an app does. */
class Hero extends Player {
  override async send(name: string, body: Json = {}) {
    const { data, error } = await this.supabase.functions.invoke(name, { body });
    assert.ifError(error);
    return data as Json;
  }

  static async named(env: StackEnv, name: string) {
    const hero = new Hero(env.SUPABASE_URL, await signUp(env));
    hero.name = (
      await hero.ok('character', {
        action: 'create',
        character: warrior(`${name}${randomInt(1e5, 1e6)}`),
      })
    ).player.name;
    return hero;
  }
}

async function spendStamina(hero: Hero) {
  chapter('Stamina');
  tell(
    `${hero.name} spends 100 and has ${(await hero.ok('consume-stamina', { amount: 100 })).remaining} left.`,
  );
  tell(
    `Spending 100 more is refused: ${(await hero.refused('not_enough_stamina', 'consume-stamina', { amount: 100 })).message}`,
  );
  assert.equal((await hero.post('recover-stamina')).status, 401);
  tell("A player's token cannot call recover-stamina: 401.");
}

async function fightScarecrow(hero: Hero, sql: Sql) {
  chapter('A battle');
  await hero.ok('travel', { mapId: 'training_ground' });
  let battle = await startBattle(hero);
  tell(
    `${battle.battleLog[0].message} The dice's seed has the hash ${battle.seedHash.slice(0, 16)}…`,
  );
  while (battle.result === 'ongoing') {
    const told = battle.battleLog.at(-1).no;
    battle = (
      await (battle.turn % 2 ? hero.ok('attack') : hero.ok('cast-spell', { spellId: 'fireball' }))
    ).battle;
    for (const { no, message } of battle.battleLog) if (no > told) tell(message);
  }
  const [stored] = await sql`select experience from profiles where id = ${hero.id}`;
  assert.deepEqual([battle.result, stored!.experience], ['victory', battle.rewards.exp]);
  tell(`Postgres holds ${stored!.experience} experience. To see it again: ./x replay ${battle.id}`);
}

async function duelToKnockout(pair: [Hero, Hero]) {
  chapter('A duel, as the Realtime socket tells it to the one who is struck');
  const heard = new Map(
    await Promise.all(pair.map(async (hero) => [hero.id, await hero.follow()] as const)),
  );
  let duel = await startDuel(...pair);
  for (let moves = 1; duel.result === 'ongoing'; moves++) {
    const [mover, struck] = firstIs(duel.currentTurnId, pair);
    duel = (
      await mover.ok('duel-action', {
        action: 'attack',
        attackType: mover === pair[0] ? 'great_sword' : 'lightning',
      })
    ).duel;
    const { action } = await eventually(
      () => heard.get(struck.id)!.filter(({ type }) => type === 'duel_action')[moves - 1],
    );
    tell(`${action.message} (${struck.name}: ${action.targetHpAfter} HP)`);
  }
  const { result } = await eventually(() =>
    heard.get(pair[1].id)!.find(({ type }) => type === 'duel_end'),
  );
  assert.equal(result.reason, 'knockout');
  tell(`${firstIs(result.winnerId, pair)[0].name} wins by knockout.`);
}

async function chainWords(pair: [Hero, Hero]) {
  chapter('A word chain');
  const room_id = await openRoom(pair, { mode: 'rounds', rounds: 3 });
  let { room } = await pair[0].ok('word-room', { action: 'start', room_id });
  const slip = await firstIs(room.current_player, pair)[0].refused(
    'not_in_dictionary',
    'submit-word',
    { room_id, word: '자동챠' },
  );
  tell(`${slip.message} (Did you mean ${slip.suggestion}?)`);
  while (room.status === 'playing') {
    const [mover] = firstIs(room.current_player, pair);
    const reply = await mover.ok('submit-word', { room_id, word: wordFor(room) });
    tell(`${mover.name}: ${reply.message}`);
    room = reply.room;
  }
  tell(
    `Won by ${room.result.winners.map((id: string) => room.result.final_scores[id].name).join(' and ')}.`,
  );
}

async function callLightning(hero: Hero) {
  chapter('A lightning skirmish');
  const { skirmish } = await hero.ok('skirmish', {
    action: 'start',
    monsterId: 'scarecrow',
    count: 8,
  });
  const [{ x, y }] = skirmish.monsters;
  for (const skillId of [401, 402, 403]) {
    const { message, hits, skirmish } = await hero.ok('cast-spell', { skillId, target: { x, y } });
    tell(
      `${message} Damage at once: ${hits.map(({ damage }: Json) => damage).join(', ') || 'none'}. Mana: ${Math.floor(skirmish.mana)}.`,
    );
  }
  tell(
    `${hero.name} leaves with ${(await hero.ok('skirmish', { action: 'leave' })).skirmish.rewards.exp} experience.`,
  );
}

/** Runs the real job's command at the next minute, on a player who is made to have rested for ten. */
async function whileCronRecovers(hero: Hero, sql: Sql, meanwhile: () => Promise<void>) {
  const stored = async () =>
    (await sql`select stamina from profiles where id = ${hero.id}`)[0]!.stamina;
  const before = await stored();
  await sql`update profiles set stamina_updated_at = stamina_updated_at - interval '10 minutes' where id = ${hero.id}`;
  const job = `madang-demo-${hero.id}`;
  // It removes itself, in case the demo is interrupted.
  await sql`select cron.schedule(${job}, '* * * * *', format('%s; select cron.unschedule(%L)', command, ${job}::text))
    from cron.job where jobname = 'madang-recover-stamina'`;
  await meanwhile();
  chapter('Recovery');
  tell(
    `${hero.name}'s last spend was moved ten minutes back. Waiting up to a minute for the scheduler…`,
  );
  await eventually(async () => (await stored()) > before, 150_000);
  tell(
    `It called recover-stamina through net.http_post, and stored stamina rose from ${before} to ${await stored()}.`,
  );
}

export async function tellStory(env: StackEnv) {
  const tired = await Hero.named(env, '나그네');
  const fighter = await Hero.named(env, '검객');
  const rival = await Hero.named(env, '도사');
  console.log(`${tired.name}, ${fighter.name} and ${rival.name} sign up at ${env.SUPABASE_URL}.`);
  await spendStamina(tired);
  await withDatabase(env.DATABASE_URL, (sql) =>
    whileCronRecovers(tired, sql, async () => {
      await fightScarecrow(fighter, sql);
      await rival.ok('travel', { mapId: 'training_ground' });
      await duelToKnockout([fighter, rival]);
      await chainWords([fighter, rival]);
      await callLightning(rival);
    }),
  );
}
