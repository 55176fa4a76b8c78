// Whole actions through the stack, beside the floor and beside the existing client's own calls.
import assert from 'node:assert/strict';
import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startWorkers } from '../../supabase/local/stack.ts';
import { CLIENT_CALLS, findStack } from '../support/client-calls.ts';
import { atOnce } from '../support/wait.ts';
import {
  atLeast,
  type Figure,
  interleaved,
  median,
  medianRatio,
  quantile,
  report,
  timed,
} from './figures.ts';
import { volley } from './load.ts';
import { champion, riggedBattle, SCENES } from './scenes.ts';
import { onStage } from './stage.ts';

const CONNECTIONS = 16;
const SHOTS_EACH = 40;

const FLOOR_SQL = `
  create table madang.floor as select generate_series(0, ${CONNECTIONS}) as id, 0 as count;
  alter table madang.floor add primary key (id);
  create function public.floor_read(p_id integer) returns integer language plpgsql stable security definer as
    $$ begin return (select count from madang.floor where id = p_id); end $$;
  create function public.floor_write(p_id integer) returns integer language plpgsql security definer as
    $$ declare n integer; begin update madang.floor set count = count + 1 where id = p_id returning count into n; return n; end $$`;

function floorRelease() {
  const dir = mkdtempSync(join(tmpdir(), 'madang-floor-'));
  process.once('exit', () => rmSync(dir, { recursive: true }));
  // The stack serves the Worker in this folder directly.
  cpSync(join(import.meta.dirname, 'floor.js'), join(dir, 'workers/gateway/index.js'));
  writeFileSync(
    join(dir, 'workers/gateway/wrangler.toml'),
    'name = "floor"\nmain = "index.js"\ncompatibility_date = "2026-12-01"\n',
  );
  return dir;
}

export const throughput = (rounds: number) =>
  onStage({}, async (stage, stack): Promise<Figure[]> => {
    await stage.sql.unsafe(FLOOR_SQL);
    const floor = await startWorkers({ vars: stack.workerVars, releaseDir: floorRelease() });
    try {
      const idle = Array.from({ length: CONNECTIONS }, (_, id) =>
        Array(SHOTS_EACH).fill({ name: 'floor', token: '', body: { id } }),
      );
      const contenders: Record<string, () => ReturnType<typeof volley>> = {
        floor: () => volley(floor.url, idle),
      };
      for (const [name, scene] of Object.entries(SCENES)) {
        const scripts = await atOnce(CONNECTIONS, () => scene(stage));
        contenders[name] = async () =>
          volley(
            stack.functionsUrl,
            await Promise.all(scripts.map((script) => script(SHOTS_EACH))),
          );
      }
      const results = await interleaved(rounds, contenders);
      const rates = (name: string) => results[name]!.map(({ perSecond }) => perSecond);
      return Object.entries(results).flatMap(([name, volleys]) => [
        report(`${name}: requests a second`, median(rates(name))),
        ...[50, 99].map((p) =>
          report(
            `${name}: p${p} ms`,
            quantile(
              volleys.flatMap(({ latencies }) => latencies),
              p / 100,
            ),
          ),
        ),
        ...(name === 'floor'
          ? []
          : [
              atLeast(
                `${name}: throughput over the floor's`,
                medianRatio(rates(name), rates('floor')),
                0.65,
              ),
            ]),
      ]);
    } finally {
      await floor.stop();
    }
  });

export const victory = (rounds: number) =>
  onStage({}, async (stage): Promise<Figure[]> => {
    await stage.sql`select madang.set_legacy('battle', true)`;
    const [ours, theirs] = [await champion(stage), await champion(stage)];
    const forget = ({ id }: { id: string }) =>
      stage.sql`delete from inventory where user_id = ${id} and item_id = 'stolen_coin'`;

    // Both sides open one stack and grow another.
    const oneAction = async (): Promise<number> => {
      await forget(ours);
      await riggedBattle(stage, ours, (battle) => {
        battle.monster_hp = 1;
        battle.monster.drops = ['stolen_coin', 'acorn'].map((itemId) => ({
          itemId,
          chance: 1,
          quantity: [1, 1],
        }));
      });
      for (;;) {
        const started = performance.now();
        const { data } = await ours.supabase.functions.invoke('attack', {
          body: {},
          headers: { 'idempotency-key': `${started}` },
        });
        if (data.battle.result === 'ongoing') continue;
        assert.equal(data.battle.rewards.drops.length, 2);
        return performance.now() - started;
      }
    };
    const sevenCalls = async () => {
      await forget(theirs);
      const [stack] =
        await stage.sql`update inventory set quantity = 3 where user_id = ${theirs.id} and item_id = 'acorn' returning id`;
      await stage.sql`update profiles set gold = 0 where id = ${theirs.id}`;
      const {
        victory_rewards,
        victory_proficiency,
        victory_karma,
        drop_find_stack,
        drop_new_stack,
        second_drop_grow_stack,
      } = CLIENT_CALLS;
      return timed(async () => {
        for (const call of [
          victory_rewards,
          victory_proficiency,
          victory_karma,
          drop_find_stack,
          drop_new_stack,
          findStack('acorn'),
          second_drop_grow_stack,
        ]) {
          const { error } = await call.send({
            db: theirs.supabase,
            id: theirs.id,
            name: theirs.name,
            stack: stack!.id,
          });
          assert.ok(!error || call === drop_find_stack, error?.code);
        }
      });
    };
    const results = await interleaved(rounds * 40, { oneAction, sevenCalls });
    return [
      report('victory: ms as one attack', median(results.oneAction)),
      report("victory: ms as the client's seven calls", median(results.sevenCalls)),
      atLeast('victory: times faster', medianRatio(results.sevenCalls, results.oneAction), 2),
    ];
  });
