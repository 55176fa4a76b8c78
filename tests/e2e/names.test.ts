// One rule for a name, by each of the four ways to take one.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { describe, test } from 'node:test';
import { connectTo, type Player, warrior } from '../support/player.ts';
import { atOnce } from '../support/wait.ts';
import { admin } from './operator.ts';
import { env, hero, newcomer, sql } from './world.ts';

async function nicknameAfterSignUp(nickname: unknown): Promise<string | null> {
  const account = { email: `${randomUUID()}@example.com`, password: 'a long password' };
  const { data, error } = await connectTo(env).auth.signUp({
    ...account,
    options: { data: { nickname } },
  });
  assert.ifError(error);
  return (await sql`select nickname from profiles where id = ${data.user!.id}`)[0]!.nickname;
}

const create = async (player: Player, name: string) =>
  (await player.send('character', { action: 'create', character: warrior(name) })).code ?? 'ok';
const setNickname = async (player: Player, nickname: string) =>
  (await player.send('social', { action: 'set-nickname', nickname })).code ?? 'ok';
const save = async ({ id, supabase }: Player, name: string) =>
  (await supabase.rpc('save_character', { p_user_id: id, p_character: warrior(name) })).error
    ?.details ?? 'ok';

const REFUSED = {
  // Of Oscar, Ivy, 앗사리 and José.
  name_taken: [
    'Оscar',
    'oSCАR',
    '0scar',
    'Ｏｓｃａｒ',
    'Οscar',
    '𝐎scar',
    'lvy',
    '1vy',
    'іvy',
    '앗사리'.normalize('NFD'),
    'Jose\u0301',
    'Jоsé',
  ],
  invalid_name: [
    '',
    '   ',
    'Oscar\uFE0F',
    'Os\u034Fcar',
    'Oscar\u{E0041}',
    '\u180E',
    '\u3164',
    '\u2800',
    'a\u2028b',
    'a\u061Cb',
    '열세글자열세글자열세글자열',
  ],
  name_reserved: [
    '[공지]운영자',
    '[공지]나래',
    '운.영.자',
    '운1영2자',
    '진짜관리자',
    'GM나래',
    '[GМ]Ana',
    'GMAna',
    'GMana',
    'ᴀᴅᴍɪɴ',
    'Ädmin',
    '[관리인]',
    '|GM|Ana',
    'Admin',
    'ADMIN7',
    'adm1n',
    'ａｄｍｉｎ',
    'TheAdmin',
    'the_system',
    '손님ab12',
    '컴퓨터(쉬움)',
  ],
};
const ALLOWED = [
  '아싸리',
  'Jose',
  'Ivi',
  '공지영',
  '인공지능',
  'badminton',
  'Sigma',
  'Modesty',
  '별❤️',
  'さくら',
  'Иван',
  '운영작',
];

describe('names', () => {
  test('what looks like a taken name, hides something or poses as staff is refused by every route', async () => {
    for (const name of ['Oscar', 'Ivy', '앗사리']) await hero({}, warrior(name));
    assert.equal(await nicknameAfterSignUp(' José '), 'José');
    const player = await newcomer();
    for (const [code, names] of Object.entries(REFUSED)) {
      for (const name of names)
        assert.deepEqual(
          [
            name,
            await create(player, name),
            await save(player, name),
            await setNickname(player, name),
          ],
          [name, code, code, code],
        );
      for (const name of names.slice(0, 3))
        assert.match((await nicknameAfterSignUp(name))!, /^손님[0-9a-f]{4}$/);
    }
  });

  test('names that only come near those are allowed', async () => {
    const player = await newcomer();
    for (const name of ALLOWED) {
      for (const take of [create, save]) {
        assert.deepEqual([name, await take(player, name)], [name, 'ok']);
        await sql`update profiles set "character" = null where id = ${player.id}`;
      }
    }
  });

  test('a player without a name may take one nickname, unless they are muted', async () => {
    const [player, muted] = [await newcomer(), await newcomer()];
    const racing = await atOnce(2, (index) => setNickname(player, ` 길손${index}호 `));
    assert.deepEqual(racing.toSorted(), ['already_named', 'ok']);
    const { players } = await player.ok('social', { action: 'names', playerIds: [player.id] });
    assert.equal(players[0].name, `길손${racing.indexOf('ok')}호`);
    assert.equal(await setNickname(await hero(), '길손'), 'already_named');
    await admin('mute', muted.id, '--reason', 'test');
    assert.equal(await setNickname(muted, '길손'), 'muted');
  });

  test('no nickname fails a sign-up', async () => {
    assert.equal(await nicknameAfterSignUp(undefined), null);
    for (const nickname of [7, ['나'], { a: 1 }, '가'.repeat(50_000)])
      assert.match((await nicknameAfterSignUp(nickname))!, /^손님/);
  });

  test('a nickname is its owner’s to name a character by, and of lookalikes sent at once one wins', async () => {
    const owner = await newcomer();
    await sql`update profiles set nickname = '내별명' where id = ${owner.id}`;
    assert.deepEqual(
      [await create(await newcomer(), '내별명'), await create(owner, '내별명')],
      ['name_taken', 'ok'],
    );
    const [names, racers] = [['Pepper', 'Рepper', 'Pеpper', 'PEPPER'], await atOnce(4, newcomer)];
    const codes = await atOnce(4, (at) => (at % 2 ? create : save)(racers[at]!, names[at]!));
    assert.deepEqual(codes.sort(), ['name_taken', 'name_taken', 'name_taken', 'ok']);
  });

  test('the operator changes the reserved words, and existing names stay', async () => {
    const [earlier, later] = [await hero({}, warrior('마당지기1')), await newcomer()];
    await admin('names', 'reserve', '마당지기', '--anywhere');
    assert.match(await admin('names', 'list'), /마당지기 +anywhere/);
    assert.equal(await create(later, '새마당지기'), 'name_reserved');
    assert.equal((await earlier.ok('sync')).player.name, '마당지기1');
    await admin('names', 'release', '마당지기');
    assert.equal(await create(later, '새마당지기'), 'ok');
  });
});
