// A player who comes back, by whatever road.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import type { Page } from 'playwright-core';
import { withDatabase } from '../../supabase/local/database/connect.ts';
import { DEFAULT_RELEASE } from '../../supabase/local/workers/workers.ts';
import { button, NEEDS_BROWSER } from './browser.ts';
import { admin } from './operator.ts';
import { inspect } from './playground-looks.ts';
import {
  adventurer,
  command,
  dialog,
  isLive,
  link,
  menu,
  newDevice,
  notice,
  open,
  passGate,
  PHONE,
  tap,
  wordPlayer,
} from './playground-page.ts';
import { env, hero, sql, stack } from './world.ts';

const PASSWORD = 'a long password';
const SESSION = 'madang:1:session';

async function isPlayingAs(page: Page, name: string) {
  await menu(page, '설정');
  await page.getByRole('heading', { name: `${name} 님의 설정` }).waitFor();
}

/** The link that Auth has mailed. */
async function mailedLink(id: string, type: 'email_change' | 'recovery') {
  const [user] = await withDatabase(
    stack.superuserUrl,
    (root) => root`select * from auth.users where id = ${id}`,
  );
  const token = type === 'recovery' ? user!.recovery_token : user!.email_change_token_new;
  return `/auth/v1/verify?${new URLSearchParams({ token, type, redirect_to: `${env.SUPABASE_URL}/` })}`;
}

test("the playground's script is at most 150 KB, gzipped", () => {
  const { length } = gzipSync(readFileSync(join(DEFAULT_RELEASE, 'playground/main.js')));
  assert.ok(length <= 150_000, `${length} bytes`);
});

describe("the playground's accounts", NEEDS_BROWSER, () => {
  test('a guest makes a character of their own, and is the same player in a later visit', async (t) => {
    const context = await newDevice(t, PHONE);
    const page = await open(context);
    await inspect(page, 'gate');
    await page.getByLabel('이름').fill((await hero()).name);
    await tap(button(page, '모험 시작하기'));
    await page.getByRole('alert').getByText('이미 사용 중인 이름').waitFor();

    await tap(page.getByText('종족과 능력치 직접 정하기'));
    await page.getByRole('radio', { name: /^드워프/ }).check();
    await page.getByRole('radio', { name: /^사제/ }).check();
    await page.getByRole('radio', { name: '남성' }).check();
    for (const step of ['힘 줄이기', '힘 줄이기', '지혜 늘리기', '지혜 늘리기'])
      await button(page, step).click();
    assert.ok(await button(page, '지혜 늘리기').isDisabled(), 'no point is left');
    await inspect(page, 'own-build');
    const { id, name } = await passGate(page, undefined, `돌${randomUUID().slice(0, 8)}`);
    const [{ character, is_anonymous }] =
      await sql`select character, is_anonymous from profiles join auth.users using (id) where id = ${id}`;
    assert.deepEqual(
      [
        character.race,
        character.preset,
        character.gender,
        character.stats.str,
        character.stats.wis,
        is_anonymous,
      ],
      ['dwarf', 'priest', 'male', 14, 15, true],
    );

    await page.close();
    const later = await open(context);
    await isPlayingAs(later, name);
    await inspect(later, 'account');

    // A developer's second player, and the inspector, which is hidden until then.
    assert.equal(await later.getByLabel('통신 기록', { exact: true }).count(), 0);
    await tap(later.getByText('개발자 도구'));
    const [second] = await Promise.all([
      context.waitForEvent('page'),
      tap(link(later, '새 탭에서 다른 플레이어로 열기')),
    ]);
    assert.notEqual((await passGate(second)).id, id);
    await later.getByLabel('통신 기록 보기').check();
    await later
      .getByLabel('통신 기록', { exact: true })
      .getByText('character')
      .or(later.getByText('social'))
      .first()
      .waitFor();
    await later.reload();
    await later.getByRole('heading', { name: `${name} 님의 설정` }).waitFor();
  });

  test('a word player needs only a name, and may make a character later', async (t) => {
    const { page, name } = await wordPlayer(t);
    await page.getByRole('heading', { name: '컴퓨터와 한 판' }).waitFor();
    await menu(page, '모험');
    await page.getByLabel('이름').and(page.locator(':valid')).waitFor();
    await inspect(page, 'creation');
    const { player } = await command(button(page, '캐릭터 만들기'), 'character');
    assert.equal(player.name, name);
    await page.getByRole('group', { name: '길' }).waitFor();
  });

  test('a guest confirms an address, signs out, and comes back on another device after forgetting the password', async (t) => {
    const { page, id, name } = await wordPlayer(t);
    const email = `${randomUUID()}@confirm.test`;
    await menu(page, '설정');
    await tap(button(page, '로그아웃'));
    await dialog(page).getByText('영영 되찾을 수 없습니다').waitFor();
    await tap(button(page, '취소'));
    await page.getByLabel('이메일').fill(email);
    await page.getByLabel('새 비밀번호').fill(PASSWORD);
    await tap(button(page, '이메일 등록'));
    await page.getByText('확인 메일을 보냈습니다').waitFor();
    await page.goto(env.SUPABASE_URL + (await mailedLink(id, 'email_change')));
    await page.getByText(`${email} 주소로 등록되어 있습니다`).waitFor();
    assert.equal(new URL(page.url()).hash, '#/account');

    await tap(button(page, '로그아웃'));
    await Promise.all([page.waitForEvent('load'), tap(button(dialog(page), '로그아웃'))]);
    await tap(link(page, '이미 계정이 있다면 로그인'));
    await page.getByLabel('이메일').fill(email);
    await page.getByLabel('비밀번호').fill('not the password');
    await tap(button(page, /^로그인$/));
    await page.getByText('이메일이나 비밀번호가 맞지 않습니다').waitFor();
    await inspect(page, 'sign-in');
    await tap(button(page, '비밀번호를 잊었어요'));
    await notice(page, '링크를 보냈습니다');
    await page.getByLabel('비밀번호').fill(PASSWORD);
    await page.keyboard.press('Enter');
    await isPlayingAs(page, name);

    // There they first try their own name at the gate, which leaves a guest with none.
    const phone = await open(await newDevice(t, PHONE));
    await phone.getByLabel('이름').fill(name);
    await tap(button(phone, '끝말잇기만 하기'));
    await phone.getByRole('alert').getByText('이미 사용 중인 이름').waitFor();
    await phone.goto(env.SUPABASE_URL + (await mailedLink(id, 'recovery')));
    await phone.getByText(`${email} 주소로 등록되어 있습니다`).waitFor();
    await phone.getByLabel('새 비밀번호').fill('another long password');
    await tap(button(phone, '비밀번호 바꾸기'));
    await notice(phone, '비밀번호를 바꿨습니다');
    await isPlayingAs(phone, name);
  });

  test("neither a failing server nor a stranger's link costs a guest their player", async (t) => {
    const { page, name } = await adventurer(t);
    const broken = {
      status: 500,
      json: { success: false, code: 'internal_error', message: '서버 오류입니다' },
    };
    // As if the page had been closed before the answer to its creation came.
    await page.addInitScript(() => localStorage.setItem('madang:1:entering', 'true'));
    await page.route('**/functions/v1/sync', (route) => route.fulfill(broken));
    await page.reload();
    await page.getByRole('alert').getByText('서버 오류입니다').waitFor();
    await inspect(page, 'opening', [button(page, '다시 시도')]);

    // The token has expired, and Auth will not renew it just now.
    await page.route('**/auth/v1/**', (route) =>
      route.fulfill({ status: 429, json: { msg: 'Too many requests' } }),
    );
    await page.evaluate(
      (key) =>
        localStorage.setItem(
          key,
          JSON.stringify({ ...JSON.parse(localStorage.getItem(key)!), expires_at: 1 }),
        ),
      SESSION,
    );
    await tap(button(page, '다시 시도'));
    await page.getByText('기록은 그대로 있습니다').waitFor();
    await page.route('**/auth/v1/**', (route) =>
      route.fulfill({ status: 400, json: { code: 'user_banned' } }),
    );
    await page.reload();
    await page.getByText('이용이 정지된 계정입니다').waitFor();
    await page.unrouteAll();
    await isPlayingAs(page, name);

    const { session } = (await (await hero()).supabase.auth.getSession()).data;
    const { access_token, refresh_token } = session!;
    const lure = new URLSearchParams({
      access_token,
      refresh_token,
      expires_in: '3600',
      token_type: 'bearer',
    });
    const lured = await open(page.context(), `/#${lure}`);
    await notice(lured, '다른 계정의 링크입니다');
    await isPlayingAs(lured, name);
  });

  test("the operator's news, maintenance and a ban all reach the player, and pass", async (t) => {
    const { page, id } = await adventurer(t, PHONE);
    t.after(() => sql`delete from madang.announcement`);
    await admin('announce', '<b>오늘</b> 밤 잔치');
    await admin('maintenance', 'on');
    try {
      await page.getByText('<b>오늘</b> 밤 잔치').waitFor();
      await page.getByText('진행 중인 게임은 멈춰 있으니').waitFor();
      await inspect(page, 'operator-news');
    } finally {
      await admin('maintenance', 'off');
    }
    await tap(button(page, '공지 닫기'));
    await page.getByText('밤 잔치').waitFor({ state: 'detached' });

    await admin('ban', id, '--reason', 'test', '--for', '1h');
    await page.reload();
    await page.getByText('까지 이용이 정지된 계정입니다').waitFor();
    await admin('unban', id);
    await isLive(page);
  });
});
