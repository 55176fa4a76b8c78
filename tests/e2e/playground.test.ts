// The page in a real browser.
import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { after, before, describe, test, type TestContext } from 'node:test';
import { type Browser, type Locator, type Page } from 'playwright-core';
import {
  button,
  launchBrowser,
  NEEDS_BROWSER,
  openBrowserWindow,
  photograph,
  press,
  row,
} from './browser.ts';
import { admin } from './operator.ts';
import { enter, travel } from './playground-page.ts';
import { clock, env, sql } from './world.ts';

const openWindow = (t: TestContext) => openBrowserWindow(t, browser, [env.SUPABASE_URL]);
const valueOf = async (meter: Locator) => Number(await meter.getAttribute('aria-valuenow'));

let browser: Browser;

/** Types as a Korean keyboard does: the last syllable is still being composed when Enter comes, twice. */
async function typeWithIme(field: Locator, text: string) {
  const page = field.page();
  const ime = await page.context().newCDPSession(page);
  await field.fill(text.slice(0, -1));
  await ime.send('Input.imeSetComposition', {
    text: text.slice(-1),
    selectionStart: 1,
    selectionEnd: 1,
  });
  await page.keyboard.press('Enter');
  await ime.send('Input.insertText', { text: text.slice(-1) });
  await page.keyboard.press('Enter');
}

function bodiesSent(page: Page, name: string) {
  const bodies: Record<string, unknown>[] = [];
  page.on('request', (request) => {
    const body = request.url().endsWith(`/functions/v1/${name}`) && request.postDataJSON();
    if (body && body.action !== 'history') bodies.push(body);
  });
  return bodies;
}

describe('the playground', NEEDS_BROWSER, () => {
  before(async () => {
    browser = await launchBrowser();
  });
  after(() => browser.close());

  test('one click makes a guest, who shops, equips, travels and wins a battle across a reload', async (t) => {
    const { page, id } = await enter(await openWindow(t));
    const sheet = page.getByLabel('내 정보');
    await sql`update profiles set gold = 80 where id = ${id}`;
    await page.reload();
    const shop = page.getByRole('list', { name: '상점' });
    await press(
      button(shop.getByRole('listitem').filter({ hasText: '🗡️' }), '50냥').first(),
      'inventory',
    );
    await sheet.getByText('30냥').waitFor();
    const { player } = await press(button(sheet, '장착'), 'inventory');
    await sheet.getByTitle(`${player.equipment.mainHand.itemName} 벗기`).waitFor();
    await photograph(page, 'village');

    await travel(page, '수련장');
    await press(button(row(page, '허수아비'), '전투'), 'battle');
    const cast = await press(button(page, '파이어볼'), 'cast-spell');
    await sheet.locator(`[aria-label=마력][aria-valuenow="${cast.player.currentMp}"]`).waitFor();
    await page.reload();
    await page
      .getByLabel('전투 기록')
      .getByText(cast.battle.battleLog.at(-1).message)
      .first()
      .waitFor();
    assert.equal(
      await valueOf(page.getByRole('region', { name: '전투' }).getByRole('meter').last()),
      cast.battle.monsterCurrentHp,
    );

    // A critical fireball fells it.
    if (cast.battle.result !== 'ongoing') {
      await button(page, '돌아가기').click();
      await press(button(row(page, '허수아비'), '전투'), 'battle');
    }
    await photograph(page, 'battle');
    let { battle } = await press(button(page, '참격'), 'attack');
    while (battle.result === 'ongoing') ({ battle } = await press(button(page, /공격$/), 'attack'));
    await page.getByRole('status').getByText(`경험 +${battle.rewards.exp}`).waitFor();
    await photograph(page, 'victory');

    const wire = page.getByLabel('통신 기록');
    await wire.getByText('battle_end').first().waitFor();
    await wire.locator('.request').filter({ hasText: 'slash' }).click();
    await wire.getByText(/Idempotency-Key: \w{32}/).waitFor();
    await wire.locator('.reply').filter({ hasText: 'attack' }).first().click();
    await wire.getByText(/"result": "victory"/).waitFor();
    await button(page, '돌아가기').click();
    await page.reload();
    await page.getByRole('heading', { name: '수련장' }).waitFor();
  });

  test('two tabs chat in plain text, with Korean input, and duel', async (t) => {
    const context = await openWindow(t);
    const one = await enter(context, `<i>${randomBytes(2).toString('hex')}</i>`);
    const other = await enter(context);
    assert.notEqual(one.id, other.id);
    await row(other.page.getByRole('list', { name: '여기 있는 사람' }), one.name).waitFor();

    const said = bodiesSent(one.page, 'chat');
    const markup = '<img src=x onerror=alert(1)><i>굵게</i>';
    await typeWithIme(one.page.getByLabel('할 말'), '안녕하세요');
    await one.page.getByLabel('할 말').fill(markup);
    await press(button(one.page, '말하기'), 'chat');
    for (const { page } of [one, other]) {
      const log = page.getByLabel('대화 기록');
      await log.getByText(`${one.name} ${markup}`).waitFor();
      await log.getByText(`${one.name} 안녕하세요`).waitFor();
      assert.equal(await log.getByText(one.name).count(), 2);
    }
    assert.deepEqual(
      said.map(({ content }) => content),
      ['안녕하세요', markup],
    );

    await press(button(row(one.page, other.name), '결투'), 'duel');
    await other.page.getByText(`${one.name} 님이 결투를 청합니다`).waitFor();
    await photograph(other.page, 'challenge');
    let { duel } = await press(button(other.page, '수락'), 'duel');
    while (duel.result === 'ongoing') {
      const { page } = duel.currentTurnId === one.id ? one : other;
      if (duel.turn === 3) await photograph(page, 'duel');
      ({ duel } = await press(button(page, '도끼'), 'duel-action'));
    }
    const [winner, loser] = duel.result === 'player1_win' ? [one, other] : [other, one];
    await winner.page.getByRole('heading', { name: '승리' }).waitFor();
    await loser.page.getByRole('heading', { name: '패배' }).waitFor();
    assert.equal(await other.page.locator('img, i:not(:empty)').count(), 0);
  });

  test('a banned guest is told until when, across a reload, and comes back afterwards', async (t) => {
    const { page, id } = await enter(await openWindow(t));
    await admin('ban', id, '--reason', 'test', '--for', '1h');
    await page.reload();
    await page.getByText('까지 이용이 정지된 계정입니다').waitFor();
    await admin('unban', id);
    await page.getByRole('heading', { name: '마당', exact: true }).waitFor();
  });

  test('the word chain is played against the computer, to the end', async (t) => {
    const { page, id } = await enter(await openWindow(t));
    await button(page, '끝말잇기').click();
    await page.getByText('명예의 전당').waitFor();
    await photograph(page, 'hall');
    const words = page.getByLabel('나온 낱말').getByRole('listitem');
    const field = page.getByRole('textbox', { name: '낱말' });
    const submitted = bodiesSent(page, 'submit-word');

    await clock.stopped(async () => {
      // The seats are shuffled. Only when the guest opens is there a word that is sure to fit.
      for (;;) {
        const started = page.waitForResponse(
          (response) => response.request().postData()?.includes('"start"') ?? false,
        );
        await button(page, '컴퓨터와 한 판 · 어려움').click();
        if ((await (await started).json()).room.current_player === id) break;
        await field.waitFor();
        await press(button(page, '나가기'), 'word-room');
      }
      await page.getByPlaceholder('아무 낱말이나').waitFor();
      await page.evaluate(() => {
        const note = () =>
          document.body.textContent.includes('손님으로 시작하기') &&
          Reflect.set(window, 'sawGate', true);
        new MutationObserver(note).observe(document.body, { childList: true, subtree: true });
      });
      await typeWithIme(field, '뷁뷁');
      await page.getByText('사전에 없는 단어입니다').waitFor();
      await typeWithIme(field, '사과');
      await words.first().waitFor();
      assert.equal(await page.evaluate(() => Reflect.get(window, 'sawGate')), undefined);
      await clock.pass(3000);
      assert.match((await words.nth(1).textContent()) ?? '', /^과/);
      assert.deepEqual(
        submitted.map(({ word }) => word),
        ['뷁뷁', '사과'],
      );
      await photograph(page, 'word');

      await page.reload();
      await words.nth(1).waitFor();
      await clock.pass(30_001);
      assert.match((await page.getByLabel('지난 판의 순위').textContent()) ?? '', /^🏆 컴퓨터/);
    });
    await photograph(page, 'ranking');
  });
});
