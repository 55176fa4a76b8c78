// What the playground draws on the skirmish's canvas.
import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';
import type { Browser } from 'playwright-core';
import type { SkirmishState } from '../../client/src/index.ts';
import { eventually } from '../support/wait.ts';
import {
  button,
  launchBrowser,
  NEEDS_BROWSER,
  openBrowserWindow,
  photograph,
  press,
} from './browser.ts';
import { enter, travel } from './playground-page.ts';
import { env, sql } from './world.ts';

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

describe("the playground's skirmish", NEEDS_BROWSER, () => {
  let browser: Browser;
  before(async () => {
    browser = await launchBrowser();
  });
  after(() => browser.close());

  test("a skirmish moves between replies, and draws the four effects in the server's colours", async (t) => {
    const context = await openBrowserWindow(t, browser, [env.SUPABASE_URL]);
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
