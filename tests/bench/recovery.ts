// recover-stamina over many players, while one of them plays on.
import assert from 'node:assert/strict';
import { withDatabase } from '../../supabase/local/database/connect.ts';
import type { Stack } from '../../supabase/local/stack.ts';
import { CLIENT_CALLS } from '../support/client-calls.ts';
import { Player, post } from '../support/player.ts';
import { atMost, type Figure, interleaved, median, medianRatio, report, timed } from './figures.ts';
import { addProfiles, rowsOf } from './population.ts';
import type { Stage } from './scenes.ts';
import { onRecordedStage, type Recorder } from './stage.ts';

async function contender({ env, sql }: Stage, record: Recorder, stack: Stack, players: number) {
  const player = await Player.signUp(env);
  // As the existing client stores a character, looks and all.
  await CLIENT_CALLS.save_character.send({
    db: player.supabase,
    id: player.id,
    name: '용사',
    stack: '',
  });
  const [profile] = await rowsOf(sql, 'profiles', 'id', player.id);
  await withDatabase(stack.superuserUrl, (admin) => addProfiles(admin, profile!, players));

  return async () => {
    await withDatabase(stack.superuserUrl, async (admin) => {
      await admin`set session_replication_role = replica`;
      await admin`update profiles set stamina = max_stamina where stamina < max_stamina`;
      await admin`update profiles set stamina = 50, stamina_updated_at = now() - interval '10 minutes' where id::text like '%0' or id = ${player.id}`;
      await admin`vacuum analyze profiles`;
      await admin`checkpoint`;
    });
    let isRunning = true;
    let failed = 0;
    let ms = 0;
    const playOn = async () => {
      while (isRunning) {
        const { status } = await player.post('chat', { action: 'say', content: '아직 여기 있다' });
        if (status !== 200) failed++;
      }
    };
    const recover = async () => {
      ms = await timed(async () => {
        const { reply } = await post(stack.functionsUrl, 'recover-stamina', env.CRON_SECRET, {});
        assert.ok(reply.recovered >= players / 10);
      });
    };
    const calls = await record(() =>
      Promise.all([recover().finally(() => (isRunning = false)), playOn()]),
    );
    return {
      ms,
      failed,
      longest: Math.max(
        ...calls.filter(({ rpc }) => rpc === 'madang_recover_stamina').map((call) => call.ms),
      ),
    };
  };
}

export const recovery = (rounds: number) =>
  onRecordedStage((...small) =>
    onRecordedStage(async (...large): Promise<Figure[]> => {
      const runs = await interleaved(rounds, {
        small: await contender(...small, 100_000),
        large: await contender(...large, 1_000_000),
      });
      const times = (size: keyof typeof runs) => runs[size].map(({ ms }) => ms);
      return [
        report('recover-stamina: ms for 100,000 players', median(times('small'))),
        report('recover-stamina: ms for 1,000,000 players', median(times('large'))),
        atMost(
          'recover-stamina: 1,000,000 over 100,000',
          medianRatio(times('large'), times('small')),
          12,
        ),
        // A quarter of the 8 s limit.
        atMost(
          'recover-stamina: ms for the longest statement',
          Math.max(...runs.large.map(({ longest }) => longest)),
          2000,
        ),
        atMost(
          'recover-stamina: actions that failed meanwhile',
          [...runs.small, ...runs.large].reduce((sum, { failed }) => sum + failed, 0),
          0,
        ),
      ];
    }),
  );
