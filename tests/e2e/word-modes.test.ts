import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { DEFAULT_RELEASE, SOCKET_RELEASE } from '../../supabase/local/workers/workers.ts';
import { assertDocumentedEvent } from '../support/contract.ts';
import { madang } from '../support/madang.ts';
import type { Json } from '../support/player.ts';
import { act, game } from './word-game.ts';
import { clock, env, newcomer, sql, storedEvents } from './world.ts';

const LEVELS = ['beginner', 'easy', 'normal', 'hard', 'expert'];

describe('word modes', () => {
  test("a Worker with the dictionary stays under Cloudflare's 3 MiB, gzipped", () => {
    for (const release of [DEFAULT_RELEASE, ...[SOCKET_RELEASE].filter(existsSync)]) {
      for (const name of ['submit-word', 'word-room', 'sync', 'sweep']) {
        const folder = join(release, 'workers', name);
        const code = readdirSync(folder).filter((file) => /\.(js|wasm)$/.test(file));
        const { length } = gzipSync(
          Buffer.concat(code.map((it) => readFileSync(join(folder, it)))),
        );
        assert.ok(length > 2 ** 20 && length < 3 * 2 ** 20, `${folder} is ${length} bytes`);
      }
    }
  });

  test('every level plays each preset in wasm, and the native replay agrees', () =>
    clock.stopped(async () => {
      for (const preset of ['three_syllables', 'first_syllable', 'initials', 'mission']) {
        const player = await newcomer();
        const settings = { mode: 'rounds', rounds: 2, eliminate: false };
        const room_id = (await act(player, 'create', undefined, { preset, settings })).room.id;
        for (const level of LEVELS) await act(player, 'add-computer', room_id, { level });
        await act(player, 'start', room_id);
        await clock.pass(240_000);
        await player.ok('sync');
        const [{ game_id }] = (await act(player, 'history')).history;
        const events = await storedEvents(`room:${room_id}`);
        for (const event of events) assertDocumentedEvent('room:', event);
        const words = events.flatMap((event: Json) => event.word ?? []);
        assert.ok(words.length >= 2, `${preset}: ${words}`);
        if (preset === 'three_syllables') assert.ok(words.every((word) => word.length === 3));
        assert.match(await madang(env, 'replay', game_id), /replay as recorded/);
      }
    }));
});

describe('the words that players want', () => {
  const wanted = async () => JSON.parse(await madang(env, 'dict', 'wanted', '--json')).wanted;

  test('are counted with no id, and listed until the operator answers', async () => {
    await sql`truncate madang.wanted_word`;
    const { mover, waiter, word } = await game(2, { time_limit: 60 });
    for (const typed of ['뾰로롱이', '꿍디꿍디', '꿍디꿍디 '])
      await mover.refused('not_in_dictionary', 'submit-word', word(typed));
    await waiter.refused('not_your_turn', 'submit-word', word('뾰로롱이'));
    await mover.refused('prohibited', 'submit-word', word('씨발'));
    assert.deepEqual(
      (await wanted()).map((row: Json) => [row.word, row.refusals]),
      [
        ['꿍디꿍디', 2],
        ['뾰로롱이', 1],
      ],
    );
    await madang(env, 'dict', 'add', '꿍디꿍디');
    assert.match(await madang(env, 'dict', 'wanted'), /^[^꿍]*뾰로롱이 +1 [^꿍]*$/);
  });

  test('never fill more than 5,000 rows, and the most wanted stay', async () => {
    await sql`truncate madang.wanted_word`;
    await sql`select madang.want_word('뾰로롱이') from generate_series(1, 2)`;
    await sql`select madang.want_word('뾰' || chr(44032 + n)) from generate_series(1, 5600) n`;
    const { length } = await sql`select from madang.wanted_word`;
    assert.ok(length > 4000 && length <= 5000, `${length}`);
    assert.equal((await wanted())[0].word, '뾰로롱이');
  });
});
