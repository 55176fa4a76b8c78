// The page in a real browser.
import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { after, before, describe, test, type TestContext } from 'node:test';
import { type Browser, type BrowserContext, type Locator, type Page } from 'playwright-core';
import type { SkirmishState } from '../../client/src/index.ts';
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
import { clock, env, sql } from './world.ts';

const openWindow = (t: TestContext) => openBrowserWindow(t, browser, [env.SUPABASE_URL]);
const valueOf = async (meter: Locator) => Number(await meter.getAttribute('aria-valuenow'));

let browser: Browser;

/** A new tab with a new guest. */
async function enter(context: BrowserContext, chosenName?: string) {
  const page = await context.newPage();
  await page.goto(env.SUPABASE_URL);
  if (chosenName) await page.getByLabel('이름').fill(chosenName);
  const name = await page.getByLabel('이름').inputValue();
  await photograph(page, 'gate');
  await button(page, '손님으로 시작하기').click();
  await page.getByText('실시간 연결됨').waitFor();
  const [{ id }] = await sql<
    [{ id: string }]
  >`select id from profiles where character->>'name' = ${name}`;
  return { page, name, id };
}

async function travel(page: Page, place: string) {
  await button(page.getByRole('navigation', { name: '길' }), place).click();
  await page.getByRole('heading', { name: place }).waitFor();
}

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

interface Recording {
  /** The opacities at which each colour was stroked. */
  strokes: Record<string, number[]>;
  /** Where the first monster was drawn, frame by frame. */
  path: number[];
}

/** Runs in the page. */
function recordCanvas() {
  const recording: Recording = { strokes: {}, path: [] };
  const pen = CanvasRenderingContext2D.prototype;
  const { stroke, fillText, clearRect } = pen;
  let isNewFrame = false;
  Object.assign(window, { recording });
  pen.stroke = function (this: CanvasRenderingContext2D) {
    (recording.strokes[String(this.strokeStyle)] ??= []).push(this.globalAlpha);
    Reflect.apply(stroke, this, []);
  };
  pen.clearRect = function (...area) {
    isNewFrame = true;
    clearRect.apply(this, area);
  };
  pen.fillText = function (text, x, y) {
    if (isNewFrame) recording.path.push(x + y);
    isNewFrame = false;
    fillText.call(this, text, x, y);
  };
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

  test("a skirmish moves between replies, and draws the four effects in the server's colours", async (t) => {
    const context = await openWindow(t);
    await context.addInitScript(recordCanvas);
    const { page, id } = await enter(context);
    // Enough health for the squirrels to bite as long as a slow machine needs.
    await sql`update profiles set level = 90, current_hp = null where id = ${id}`;
    const recording = () =>
      page.evaluate(() => (window as unknown as { recording: Recording }).recording);
    const replies: SkirmishState[] = [];
    page.on('response', async (response) => {
      if (!response.url().includes('/functions/v1/')) return;
      const reply: { skirmish?: SkirmishState } | undefined = await response
        .json()
        .catch(() => undefined);
      if (reply?.skirmish) replies.push(reply.skirmish);
    });

    await travel(page, '숲 입구');
    await page.getByLabel('난전 상대 수').selectOption('5');
    await photograph(page, 'forest');
    await press(
      button(
        page.getByRole('listitem').filter({ has: page.getByText('다람쥐', { exact: true }) }),
        '난전',
      ),
      'skirmish',
    );
    const canvas = page.locator('canvas');
    await button(page, '전자기장').click();
    const [opened] = await Promise.all([
      page.waitForResponse('**/cast-spell'),
      canvas.click({ position: { x: 30, y: 30 } }),
    ]);
    assert.equal((await opened.json()).skirmish.fields.length, 1);
    await photograph(page, 'skirmish');

    // Once they have gathered, a chain is sure to hop.
    await eventually(() => replies.at(-1)?.monsters.every(({ speed }) => speed === 0));
    const placesTold = new Set(replies.map(({ monsters: [first] }) => first!.x + first!.y));
    assert.ok((await recording()).path.some((place) => !placesTold.has(place)));
    const { width, height } = (await canvas.boundingBox())!;
    const [walk] = await Promise.all([
      page.waitForResponse('**/skirmish'),
      canvas.click({ position: { x: width / 2 + 10, y: height / 2 } }),
    ]);
    assert.ok((await walk.json()).skirmish.player.destination);

    assert.equal((await press(button(page, '체인 라이트닝'), 'cast-spell')).hits.length, 4);
    await page.keyboard.press('1');
    const looks = { '#ffff4d': 1, '#ccccff': 1, '#e6e6ff': 0.7, '#b3b3ff': 0.4 };
    const { strokes } = await eventually(async () => {
      const drawn = await recording();
      return Object.keys(looks).every((colour) => drawn.strokes[colour]) ? drawn : null;
    });
    for (const [colour, alpha] of Object.entries(looks))
      assert.equal(strokes[colour]![0]!.toFixed(2), alpha.toFixed(2), colour);
    // They end too: a later frame adds no stroke of any of them.
    const tally = ({ strokes }: Recording) =>
      Object.keys(looks)
        .map((colour) => strokes[colour]!.length)
        .join();
    await eventually(async () => {
      const earlier = await recording();
      const later = await eventually(() =>
        recording().then((now) => (now.path.length > earlier.path.length ? now : null)),
      );
      return tally(earlier) === tally(later);
    });

    await press(button(page, '물러나기'), 'skirmish');
    await page
      .getByRole('status')
      .getByText(/경험 \+\d+/)
      .waitFor();
  });
});
