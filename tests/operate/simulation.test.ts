import assert from 'node:assert/strict';
import { test } from 'node:test';
import { partsOf } from '../sim/faults.ts';
import { type Plan, simulate } from '../sim/simulation.ts';

const MOST_RUNS = 4;

test('under faults and kills, nothing is lost or doubled in any game, and no hostile bot gets away with anything', async (t) => {
  const { counts, findings } = await simulate({
    seed: 1,
    actions: 2400,
    bots: 24,
    hostile: 4,
    isolates: 2,
  });
  t.diagnostic(counts.toString());
  assert.deepEqual(findings, []);
  const expected = {
    'Matches replayed': ['battle', 'duel', 'skirmish', 'word'],
    'Played to the end': ['battles won', 'word games between people'],
    'Hostile requests': ['too_fast', 'invalid_message', 'name_reserved', 'banned', 'over_budget'],
    Kills: partsOf({}),
    'Decided from memory': ['committed', 'stale'],
    'Player events': ['heard live', 'told inline'],
    'Faults before the database': ['requests dropped', 'requests repeated', 'replies dropped'],
    'Faults before the Workers': ['requests dropped', 'requests repeated', 'replies dropped'],
  };
  for (const [heading, names] of Object.entries(expected)) {
    for (const name of names) assert.ok(counts.get(heading, name) > 0, `${heading}: ${name}`);
  }
});

test('nor by the socket', { skip: !process.env.PGBOUNCER_BIN }, async (t) => {
  const plan = { seed: 2, actions: 1200, bots: 12, hostile: 0, isolates: 2, hyperdrive: true };
  const { counts, findings } = await simulate(plan);
  t.diagnostic(counts.toString());
  assert.deepEqual(findings, []);
  for (const part of partsOf(plan)) assert.ok(counts.get('Kills', part) > 0, part);
  assert.ok(counts.get('Faults before the database', 'replies dropped') > 0);
  assert.ok(counts.get('Decided from memory', 'committed') > 0);
});

/** A missing safeguard does harm only when the machine's timing allows, so one short run may show none. */
async function assertAuditFinds(starts: string[], plan: Omit<Plan, 'seed'>) {
  const findings: string[] = [];
  const unseen = () => starts.filter((start) => !findings.some((it) => it.startsWith(start)));
  for (let seed = 1; seed <= MOST_RUNS && unseen().length > 0; seed++)
    findings.push(...(await simulate({ ...plan, seed })).findings);
  assert.deepEqual(unseen(), [], findings.join('\n'));
}

test('without the check of what an isolate remembers, the audit finds moves made in the past', () =>
  assertAuditFinds(['clock'], {
    actions: 1000,
    bots: 6,
    hostile: 0,
    isolates: 2,
    without: 'premises',
  }));

for (const without of ['version', 'receipt'] as const) {
  test(`without the ${without} check, the audit finds actions lost or doubled`, () =>
    assertAuditFinds(['exactly once'], { actions: 1000, bots: 6, hostile: 0, without }));
}

test("without the commit's denials, the audit finds what the hostile bots got away with", () =>
  assertAuditFinds(['hostile: more lines', 'hostile: a bad line', 'hostile: ["character"'], {
    actions: 600,
    bots: 4,
    hostile: 4,
    without: 'denials',
  }));
