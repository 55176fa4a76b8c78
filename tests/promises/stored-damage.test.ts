// Shows that the checks of stored.test.ts can fail: each test does what a faulty migration might.
// The damage adds up on one stack, so the order matters.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { catalogWith } from '../operate/cli.ts';
import { madang } from '../support/madang.ts';
import { releases } from './releases.ts';
import {
  assertEveryMatchReplays,
  assertLedgerAddsUp,
  assertNoGaps,
  replayAll,
} from './stored/audit.ts';
import { assertReadingsKept, assertReceiptsKept, assertRowsKept } from './stored/kept.ts';
import * as playOn from './stored/play-on.ts';
import { upgrade, type Upgraded } from './stored/upgrade.ts';

const world = await upgrade(releases()[0]!);
after(world.stop);

function noticed(
  damage: string,
  migration: string,
  check: (world: Upgraded) => Promise<unknown>,
  failure: RegExp,
) {
  test(`${damage} is noticed`, async () => {
    await world.sql.unsafe(migration);
    await assert.rejects(check(world), failure);
  });
}

const editRunning = (kind: string, pattern: string, replacement: string) => `
  update madang.match set document = regexp_replace(document::text, '${pattern}', '${replacement}', 'g')::json
  where kind = '${kind}' and ended_at is null`;

test('a change of content is no damage, though the replays then need the old catalog', async () => {
  const CATALOG_DIR = catalogWith('scarecrow', (monster) => (monster.stats.hp += 1));
  const env = { ...world.env, CATALOG_DIR };
  await assert.rejects(madang(env, 'replay', '--all'), /do not replay/);
  assert.ok((await replayAll({ ...world, env })) > 0);
});

test('a match that has not ended is noticed', () =>
  assert.rejects(assertEveryMatchReplays(world), /a match has not ended/));

noticed(
  'a lost row, a changed value or a dropped column',
  `delete from chat_messages where message_type = 'normal';
   update madang.settings set keep_matches = default;
   alter table madang.word_edit drop column edited_at`,
  assertRowsKept,
  /madang.settings: 1 of 1 rows.*\nmadang.word_edit: 2 of 2 rows.*\npublic.chat_messages: 1 of/,
);
noticed(
  'a receipt that was encoded again',
  'update madang.receipt set reply = reply::jsonb::text',
  assertReceiptsKept,
  /the key veteran-inventory got another reply/,
);
noticed(
  'gear that came off',
  'update inventory set equipped_slot = null',
  assertReadingsKept,
  /mainHand/,
);
noticed(
  'an event that lost a field',
  `update madang.event set payload = payload - 'content'`,
  assertNoGaps,
  /content: '많이/,
);
noticed(
  'a stream whose number jumped',
  `update madang.stream set seq = seq + 1 where topic like 'player:%'`,
  assertNoGaps,
  /of the veteran has a gap/,
);
noticed(
  'a lost ledger entry',
  'delete from madang.ledger where id = (select min(id) from madang.ledger)',
  assertLedgerAddsUp,
  /the ledger does not add up/,
);
noticed(
  'a document that no longer opens',
  editRunning('duel', '"format":\\d+', '"format":0'),
  playOn.finishDuel,
  /internal_error/,
);
noticed(
  'a battle that went back a turn',
  editRunning('battle', '"round":\\d+', '"round":1'),
  playOn.finishBattle,
  /Expected values to be strictly deep-equal/,
);
noticed(
  'a word game that forgot its words',
  editRunning('room', '"used":\\[[^]]*\\]', '"used":[]'),
  playOn.finishWordGame,
  /Expected values to be strictly deep-equal/,
);
noticed(
  'a lost challenge',
  'delete from madang.challenge',
  playOn.acceptChallenge,
  /duel .*respond/,
);
noticed('a lost word edit', 'delete from madang.word_edit', playOn.startWaitingRoom, /submit-word/);

noticed(
  'an edited step',
  `update madang.step set record = replace(record, 'great_sword', 'dagger')`,
  replayAll,
  /duel .* tampered/,
);
