// examples/next as its own app: installed from the packed package, built, and played from another origin.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { after, before, describe, test, type TestContext } from 'node:test';
import type { Browser, Page } from 'playwright-core';
import { HOST, REPO } from '../../supabase/local/host.ts';
import { eventually } from '../support/wait.ts';
import {
  button,
  launchBrowser,
  NEEDS_BROWSER,
  openBrowserWindow,
  photograph,
  press,
  row,
} from './browser.ts';
import { pack, runWith } from './npm.ts';
import { clock, env, sql, stack } from './world.ts';

const NEXT = 'node_modules/next/dist/bin/next';
const PASSWORD = 'a long password';
const SETTINGS = {
  ...process.env,
  NEXT_PUBLIC_SUPABASE_URL: env.SUPABASE_URL,
  NEXT_PUBLIC_SUPABASE_ANON_KEY: env.SUPABASE_PUBLISHABLE_KEY,
  NEXT_PUBLIC_MADANG_URL: stack.functionsUrl,
  NEXT_TELEMETRY_DISABLED: '1',
  // React's development build, which mounts everything twice and reports a mismatch with the server's HTML.
  NODE_ENV: 'development',
};

let browser: Browser;
let appUrl: string;
const cleanUps: (() => unknown)[] = [];

async function startApp() {
  const dir = mkdtempSync(join(tmpdir(), 'madang-example-'));
  cleanUps.push(() => rmSync(dir, { recursive: true, force: true }));
  const app = join(dir, 'app');
  cpSync(join(REPO, 'examples/next'), app, {
    recursive: true,
    filter: (path) => !/^(node_modules|\.next|\.env.*)$/.test(basename(path)),
  });
  await runWith(SETTINGS, app, 'npm', 'install', '--prefer-offline', `madang@${await pack(dir)}`);
  await runWith(SETTINGS, app, process.execPath, NEXT, 'build');

  const server = spawn(process.execPath, [NEXT, 'start', '--port=0', `--hostname=${HOST}`], {
    cwd: app,
    env: SETTINGS,
  });
  const exited = once(server, 'exit');
  cleanUps.push(() => {
    server.kill('SIGKILL');
    return exited;
  });
  let printed = '';
  server.stdout.on('data', (text) => (printed += text));
  return eventually(() => printed.includes('Ready') && /http:\/\/[\d.]+:\d+/.exec(printed)?.[0]);
}

async function signIn(page: Page, email: string, intent: '가입' | '로그인') {
  await page.getByLabel('이메일').fill(email);
  await page.getByLabel('비밀번호').fill(PASSWORD);
  await button(page, intent).click();
}

async function openPage(t: TestContext) {
  const context = await openBrowserWindow(t, browser, [
    appUrl,
    env.SUPABASE_URL,
    new URL(stack.functionsUrl).origin,
  ]);
  const page = await context.newPage();
  // The catalog is asked for once React has taken the page over.
  await Promise.all([page.waitForResponse('**/catalog'), page.goto(appUrl)]);
  return page;
}

/** A browser of their own, with a new account and character. */
async function enter(t: TestContext) {
  const page = await openPage(t);
  const name = `용사${randomBytes(4).toString('hex')}`;
  const email = `${randomBytes(8).toString('hex')}@example.com`;
  await signIn(page, email, '가입');
  await page.getByLabel('이름').fill(name);
  const { player } = await press(button(page, '만들기'), 'character');
  await page.getByText('실시간 연결됨').waitFor();
  return { page, name, email, id: player.id as string };
}

async function say(page: Page, line: string) {
  await page.getByLabel('할 말').fill(line);
  await button(page, '말하기').click();
}

const region = (page: Page, name: string) => page.getByRole('region', { name });
const logOf = (page: Page, name: string) =>
  region(page, name).getByRole('log').getByRole('listitem').allTextContents();

describe('the Next.js example', NEEDS_BROWSER, () => {
  before(async () => {
    appUrl = String(await startApp());
    browser = await launchBrowser();
    cleanUps.push(() => browser.close());
  });
  after(async () => {
    for (const cleanUp of cleanUps.reverse()) await cleanUp();
  });

  test('the server renders its hooks, and the browser can read why Auth refused', async (t) => {
    assert.match(await (await fetch(appUrl)).text(), /<button[^>]*>가입<\/button>/);
    const page = await openPage(t);
    await signIn(page, 'nobody@example.com', '로그인');
    await page.getByText('Invalid login credentials').waitFor();
  });

  test('a player signs up, travels and wins a battle, whose whole log outlives a reload', async (t) => {
    const { page } = await enter(t);
    await press(button(page, '수련장'), 'travel');
    await press(button(page, '허수아비'), 'battle');
    for (let round = 0; round < 7; round++) await press(button(page, '방어'), 'battle');
    await eventually(async () => (await logOf(page, '전투')).length === 8);
    const log = await logOf(page, '전투');
    await page.reload();
    await region(page, '전투').waitFor();
    assert.deepEqual(await logOf(page, '전투'), log);

    let battle;
    do ({ battle } = await press(button(page, '공격'), 'attack'));
    while (battle.result === 'ongoing');
    await region(page, '내 정보').getByText(`경험 ${battle.rewards.exp}`).waitFor();
    assert.equal((await logOf(page, '전투')).length, battle.battleLog.at(-1).no);
    await photograph(page, 'example');
    await button(page, '닫기').click();
    await page.reload();
    await page.getByRole('heading', { name: '수련장' }).waitFor();
  });

  test('two browsers talk, whisper to an absent player, and duel', async (t) => {
    const [one, other] = [await enter(t), await enter(t)];
    await sql`update profiles set whisper_charges = 2, crystal_tier = 'basic' where id = ${one.id}`;
    await say(one.page, '<b>안녕</b>');
    await row(other.page, `${one.name} <b>안녕</b>`).waitFor();
    await say(one.page, `/W ${other.name} 비밀`);
    await one.page.getByText('알 수 없는 명령어입니다').waitFor();

    await button(other.page, '로그아웃').click();
    await other.page.getByLabel('이메일').waitFor();
    await say(one.page, `/w ${other.name} 비밀`);
    await row(one.page, `${one.name} → ${other.name} 비밀`).waitFor();
    await signIn(other.page, other.email, '로그인');
    for (const { page } of [one, other]) {
      const ours = async () =>
        (await logOf(page, '대화')).filter((line) => line.startsWith(one.name));
      await eventually(async () => (await ours()).length >= 2);
      assert.deepEqual(await ours(), [
        `${one.name} <b>안녕</b>`,
        `${one.name} → ${other.name} 비밀`,
      ]);
    }

    const challenge = () =>
      press(button(row(one.page.getByLabel('여기 있는 사람'), other.name), '결투 신청'), 'duel');
    await other.page.getByText('실시간 연결됨').waitFor();
    await challenge();
    await press(button(other.page, '거절'), 'duel');
    await one.page.getByText('결투를 거절했습니다').first().waitFor();
    assert.equal(await one.page.getByText('결투를 거절했습니다').count(), 1);
    await clock.pass(30_000);
    await challenge();
    let { duel } = await press(button(other.page, '수락'), 'duel');
    while (duel.result === 'ongoing') {
      ({ duel } = await press(
        button((duel.currentTurnId === one.id ? one : other).page, '베기'),
        'duel-action',
      ));
    }
    const [winner, loser] = duel.result === 'player1_win' ? [one, other] : [other, one];
    await loser.page.reload();
    await region(winner.page, '결투').getByText('승리', { exact: true }).waitFor();
    await region(loser.page, '결투').getByText('패배', { exact: true }).waitFor();
    assert.equal((await logOf(winner.page, '결투')).length, duel.battleLog.at(-1).no);
    assert.deepEqual(await logOf(loser.page, '결투'), await logOf(winner.page, '결투'));
  });

  test('offline it says so, keeps the button busy, and drinks one potion when the network is back', async (t) => {
    const { page, id } = await enter(t);
    await sql`insert into inventory (user_id, item_id, item_type, quantity) values (${id}, 'health_potion_small', 'consumable', 3)`;
    await page.reload();
    await button(page, '사용').waitFor();
    await page.context().setOffline(true);
    await page.getByText('연결 끊김, 대기 중인 요청 0개').waitFor();
    await button(page, '사용').click();
    await page.getByText('연결 끊김, 대기 중인 요청 1개').waitFor();
    assert.ok(await button(page, '사용').isDisabled());
    await page.context().setOffline(false);
    await page.getByText('실시간 연결됨').waitFor();
    await row(page, '×2').waitFor();
    assert.deepEqual(
      [...(await sql`select quantity from inventory where user_id = ${id}`)],
      [{ quantity: 2 }],
    );
  });
});
