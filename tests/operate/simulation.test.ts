import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PARTS } from '../sim/faults.ts';
import { simulate } from '../sim/simulation.ts';

test('under faults and kills, nothing is lost or doubled in any game', async (t) => {
  const { counts, findings } = await simulate({ seed: 1, actions: 2400, bots: 24 });
  t.diagnostic(counts.toString());
  assert.deepEqual(findings, []);
  const expected = {
    'Matches replayed': ['battle', 'duel', 'skirmish', 'word'],
    Kills: PARTS,
    'Faults before the database': ['requests dropped', 'requests repeated', 'replies dropped'],
    'Faults before the Workers': ['requests dropped', 'requests repeated', 'replies dropped'],
  };
  for (const [heading, names] of Object.entries(expected)) {
    for (const name of names) assert.ok(counts.get(heading, name) > 0, `${heading}: ${name}`);
  }
});

for (const without of ['version', 'receipt'] as const) {
  test(`without the ${without} check, the audit finds actions lost or doubled`, async () => {
    const { findings } = await simulate({ seed: 1, actions: 1000, bots: 6, without });
    assert.ok(
      findings.some((finding) => finding.startsWith('exactly once')),
      findings.join('\n'),
    );
  });
}
