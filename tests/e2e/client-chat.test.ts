// A chat box on the package: what it shows after a gap, a journey or an absence.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { describe, test, type TestContext } from 'node:test';
import type { ChatMessage } from '../../client/src/index.ts';
import { follow } from '../support/player.ts';
import { eventually } from '../support/wait.ts';
import { type App, done, LIBRARIES, NO_POLLS, openApp, withoutRelay } from './client-app.ts';
import { sql } from './world.ts';

/** Two players alone on a map of their own, each with whispers to spend. */
async function neighbours(t: TestContext, options = NO_POLLS, library = LIBRARIES.newest) {
  const ours = await openApp(t, options, library);
  const theirs = await openApp(t);
  const mapId = `map-${randomUUID()}`;
  await sql`update profiles set current_map_id = ${mapId}, whisper_charges = 9, crystal_tier = 'advanced' where id in ${sql([ours.id, theirs.id])}`;
  for (const { madang } of [ours, theirs]) done(await madang.call('sync', {}));
  const say = async (content: string) =>
    done(await theirs.madang.call('chat', { action: 'say', content })).chatMessage;
  return { ours, theirs, mapId, say };
}

const contents = (lines: ChatMessage[]) => lines.map(({ content }) => content);
const shown = ({ madang }: App) => contents(madang.chat.getState().messages);

async function openChat(app: App) {
  app.cleanUps.push(app.madang.chat.connect());
  await eventually(() => app.madang.chat.getState().isJoined);
}

describe('the client package: chat', () => {
  for (const [version, library] of Object.entries(LIBRARIES)) {
    test(`lines said while the socket was down come on rejoining, once and in order, on the ${version} supabase-js`, async (t) => {
      const { ours, theirs, mapId, say } = await neighbours(t, NO_POLLS, library);
      const heard: ChatMessage[] = [];
      const history: ChatMessage[][] = [];
      let isJoined = false;
      const before = await say('전에');
      ours.cleanUps.push(
        ours.madang.watchMap(mapId, {
          onMessage: (line) => heard.push(line),
          onHistory: (lines) => history.push(lines),
          onJoined: () => (isJoined = true),
        }),
      );
      await eventually(() => isJoined && history.length > 0);
      await say('들림');
      // As a client that has not moved stores a line.
      assert.ifError(
        (
          await theirs.supabase
            .from('chat_messages')
            .insert({ map_id: mapId, sender_id: theirs.id, sender_name: '', content: '옛 방식' })
        ).error,
      );
      await eventually(() => heard.length === 2);

      await withoutRelay(async () => {
        await say('놓침');
        await sql`insert into chat_messages (map_id, sender_id, sender_name, content) select ${mapId}, ${ours.id}, '수다', n from generate_series(1, 300) n`;
      });
      await eventually(() => heard.length >= 303);
      await say('끝');
      await eventually(() => heard.at(-1)?.content === '끝');
      const many = Array.from({ length: 300 }, (_, index) => String(index + 1));
      assert.deepEqual(
        [history, contents(heard)],
        [[[before]], ['들림', '옛 방식', '놓침', ...many, '끝']],
      );
    });
  }

  test('lines come by polling while there is no socket', (t) =>
    withoutRelay(async () => {
      const { ours, say } = await neighbours(t, { idlePollMs: 400, busyPollMs: 400 });
      await say('하나');
      ours.cleanUps.push(ours.madang.chat.connect());
      await eventually(() => shown(ours).length === 1);
      await say('둘');
      await eventually(() => shown(ours).length === 2);
      assert.deepEqual(
        [shown(ours), ours.madang.chat.getState().isJoined],
        [['하나', '둘'], false],
      );
    }));

  test('a whisper to an absent player is shown however much was said since, and follows them to another map', async (t) => {
    const { ours, theirs, mapId } = await neighbours(t);
    done(
      await theirs.madang.chat.send(` /w  ${ours.madang.getState().player!.name}  없을 때 한 말 `),
    );
    await sql`insert into chat_messages (map_id, sender_id, sender_name, content, created_at)
      select ${mapId}, ${theirs.id}, '수다', n, madang.clock() + interval '1 ms' from generate_series(1, 300) n`;
    await openChat(ours);
    await eventually(() => shown(ours).length === 51);
    assert.equal(shown(ours)[0], '없을 때 한 말');

    assert.equal(
      done(await ours.madang.chat.send('/r 이제 봤어')).chatMessage.recipientId,
      theirs.id,
    );
    await sql`update profiles set current_map_id = ${`${mapId}-2`} where id = ${ours.id}`;
    done(await ours.madang.call('sync', {}));
    await eventually(() =>
      ours.supabase
        .getChannels()
        .some(({ topic, state }) => topic.endsWith('-2') && state === 'joined'),
    );
    assert.deepEqual(shown(ours), ['없을 때 한 말', '이제 봤어']);

    await ours.supabase.auth.signOut();
    await eventually(() => shown(ours).length === 0 && ours.supabase.getChannels().length === 0);
  });

  test("a line forged on the map's public topic is not shown", async (t) => {
    const { ours, theirs, mapId, say } = await neighbours(t);
    await openChat(ours);
    const heardThere = await follow(theirs.supabase, `map:${mapId}`);
    const forged = { ...(await say('진짜')), id: 'forged', content: '가짜' };
    await sql`select realtime.send(${sql.json(forged)}, 'chat_message', ${`map:${mapId}`}, false)`;
    await eventually(() => contents(heardThere).includes('가짜'));
    await say('끝');
    await eventually(() => shown(ours).includes('끝'));
    assert.deepEqual(shown(ours), ['진짜', '끝']);
  });

  test('a visitor goes by the name that the server has, and a block hides them with their lines', async (t) => {
    const { ours, theirs, mapId, say } = await neighbours(t);
    const [own, real] = [ours, theirs].map(({ madang }) => madang.getState().player!.name);
    const names = () =>
      ours.madang.chat
        .getState()
        .visitors.map(({ characterName }) => characterName)
        .sort();
    await openChat(ours);
    theirs.cleanUps.push(
      theirs.madang.watchMap(mapId, { as: { userId: theirs.id, characterName: '[공지]운영자' } }),
    );
    await say('막기 전');
    await eventually(() => names().length === 2 && shown(ours).length === 1);
    assert.deepEqual(names(), [own, real].sort());

    done(await ours.madang.call('social', { action: 'block', playerId: theirs.id }));
    await say('막은 뒤');
    done(await ours.madang.chat.send('나만'));
    await eventually(() => names().length === 1);
    assert.deepEqual([shown(ours), names()], [['나만'], [own]]);
    done(await ours.madang.call('social', { action: 'unblock', playerId: theirs.id }));
    await eventually(() => names().length === 2);
  });
});
