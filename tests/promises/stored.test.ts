// The second promise: what a release stored opens whole under today's migrations and Workers.
// The tests of a suite share one stack, and go in order.
import { after, before, describe, test } from 'node:test';
import { onEachVersion } from '../database/servers.ts';
import { releases } from './releases.ts';
import { assertEveryMatchReplays, assertLedgerAddsUp, assertNoGaps } from './stored/audit.ts';
import { assertReadingsKept, assertReceiptsKept, assertRowsKept } from './stored/kept.ts';
import * as playOn from './stored/play-on.ts';
import { upgrade, type Upgraded } from './stored/upgrade.ts';

for (const release of releases()) {
  onEachVersion(`what ${release.name} stored`, (binDir) => {
    let world: Upgraded;
    before(async () => void (world = await upgrade(release, binDir)));
    after(() => world?.stop());

    describe('is all there', () => {
      test('every row comes through the migrations', () => assertRowsKept(world));
      test('a stored Idempotency-Key gets its first reply', () => assertReceiptsKept(world));
      test('every player sees what they saw', () => assertReadingsKept(world));
    });

    // Those with the nearest deadlines come first, since the later ones pass time.
    describe('can be played on', () => {
      test('a skirmish goes on and ends', () => playOn.finishSkirmish(world));
      test('an open challenge becomes a duel', () => playOn.acceptChallenge(world));
      test('a duel goes on and ends', () => playOn.finishDuel(world));
      test('a battle goes on and pays', () => playOn.finishBattle(world));
      test('a word game with a computer goes on and ends', () => playOn.finishWordGame(world));
      test('a waiting room starts, with the edited words', () => playOn.startWaitingRoom(world));
      test('a whisper is answered, under the next number', () => playOn.answerWhisper(world));
      test('chat goes on, after the stored lines', () => playOn.chatOn(world));
      test('gear is sold, and an injury treated', () => playOn.useBelongings(world));
    });

    describe('adds up with what followed', () => {
      test('no stream has a gap', () => assertNoGaps(world));
      test('the ledger adds up', () => assertLedgerAddsUp(world));
      test('every match replays, from either release or both', () =>
        assertEveryMatchReplays(world));
    });
  });
}
