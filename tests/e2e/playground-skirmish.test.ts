// The skirmish in the playground, and what is drawn on its canvas.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import type { Page } from 'playwright-core';
import type { SkirmishState } from '../../client/src/index.ts';
import { eventually } from '../support/wait.ts';
import { button, NEEDS_BROWSER } from './browser.ts';
import { inspect } from './playground-looks.ts';
import {
  adventurer,
  command,
  DESKTOP,
  dialog,
  link,
  PHONE,
  replyTo,
  resync,
  tap,
} from './playground-page.ts';
import { clock } from './world.ts';

/** With enough health for the squirrels to bite as long as a slow machine needs. */
const VETERAN = { level: 90, current_hp: null, current_map_id: 'forest_entrance' };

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

async function start(page: Page, count: number) {
  await page.getByLabel('난전 상대 수').selectOption(`${count}`);
  const squirrels = page
    .getByRole('listitem')
    .filter({ has: page.getByText('다람쥐', { exact: true }) });
  await command(button(squirrels, '난전'), 'skirmish');
}

describe("the playground's skirmish", NEEDS_BROWSER, () => {
  test("it moves between replies, is played by the keys, and draws the effects in the server's colours", async (t) => {
    const { page } = await adventurer(t, DESKTOP, VETERAN);
    await page.evaluate(recordCanvas);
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

    await start(page, 6);
    const aiming = page.getByText('겨눌 곳을 누르세요');
    await tap(button(page, '전자기장'));
    await aiming.waitFor();
    await page.keyboard.press('Escape');
    await aiming.waitFor({ state: 'detached' });
    await tap(button(page, '전자기장'));
    const opened = await replyTo(page, 'cast-spell', () =>
      page.locator('canvas').click({ position: { x: 30, y: 60 } }),
    );
    assert.equal(opened.skirmish.fields.length, 1);

    // Once they have gathered, a chain is sure to hop.
    await eventually(() => replies.at(-1)?.monsters.every(({ speed }) => speed === 0));
    const placesTold = new Set(replies.map(({ monsters: [first] }) => first!.x + first!.y));
    assert.ok(new Set((await recording()).path).size > placesTold.size);
    const walking = await replyTo(page, 'skirmish', () => page.keyboard.down('ArrowLeft'));
    assert.equal(walking.skirmish.player.destination.x, 0);
    await replyTo(page, 'skirmish', () => page.keyboard.up('ArrowLeft'));

    assert.equal(
      (await replyTo(page, 'cast-spell', () => page.keyboard.press('2'))).hits.length,
      4,
    );
    await page.locator('[data-waiting]').first().waitFor({ state: 'detached' });
    await page.keyboard.press('Numpad1');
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

    await tap(button(page, '물러나기'));
    await command(button(dialog(page), '물러나기'), 'skirmish');
    await page
      .getByRole('region', { name: '결과' })
      .getByText(/경험치 \+\d+/)
      .waitFor();
  });

  test('on a phone a crowd, the earth skills and the result each fit one screen', (t) =>
    clock.stopped(async () => {
      const { page } = await adventurer(t, { ...PHONE, reducedMotion: 'reduce' }, VETERAN);
      const pass = async (ms: number) => {
        await clock.pass(ms);
        await resync(page);
      };
      await start(page, 8);
      await page.getByText('기술 단추로 싸웁니다').waitFor();
      await pass(8000);
      assert.equal((await command(button(page, '흙 갑옷'), 'cast-spell')).skirmish.wards.length, 1);
      const skills = await page.getByRole('group', { name: '기술' }).getByRole('button').all();
      const healths = await page.getByRole('list', { name: '상대' }).getByRole('listitem').all();
      assert.deepEqual([skills.length, healths.length], [6, 8]);
      await inspect(page, 'skirmish', [
        ...skills,
        ...healths,
        page.getByRole('timer'),
        page.getByRole('meter', { name: '내 HP' }),
      ]);

      await tap(button(page, '바위 던지기'));
      const thrown = await command(button(page, '바위 던지기'), 'cast-spell');
      assert.ok(thrown.effects.some(({ type }: { type: string }) => type === 'rock'));
      await pass(1000);
      await command(button(page, '지진'), 'cast-spell');
      await pass(5000);
      await page.getByRole('heading', { name: '승리' }).waitFor();
      const lines = await page
        .getByRole('region', { name: '결과' })
        .getByRole('listitem')
        .allTextContents();
      const kinds = lines.map((line) => line.replace(/\d+/, ''));
      assert.deepEqual(kinds, [...new Set(kinds)], 'drops are merged');
      assert.equal(
        await page.evaluate(() => document.getAnimations().length),
        0,
        'motion is reduced',
      );
      await inspect(page, 'skirmish-result', [
        page.getByRole('heading', { name: '승리' }),
        link(page, '돌아가기'),
      ]);
    }));
});
