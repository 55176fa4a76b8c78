// The playground on a bad network.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import type { Page } from 'playwright-core';
import { button, NEEDS_BROWSER, row } from './browser.ts';
import { inspect } from './playground-looks.ts';
import {
  adventurer,
  command,
  commandsTo,
  DESKTOP,
  isLive,
  link,
  PHONE,
  tap,
  travel,
  usable,
} from './playground-page.ts';

/** Stops the page's own clock. Then only what it does within the time that a test lets pass can show. */
async function stopClock(page: Page) {
  await page.clock.install();
  await page.reload();
  await isLive(page);
  await page.clock.pauseAt(Date.now() + 8000);
}

describe('the playground on a bad network', NEEDS_BROWSER, () => {
  test('offline is shown with the one move that waits, and only that one is played', async (t) => {
    const { page } = await adventurer(t, PHONE, { current_map_id: 'training_ground' });
    await command(button(row(page, '허수아비'), '전투'), 'battle');
    const [attacks, others] = [commandsTo(page, 'attack'), commandsTo(page, 'battle')];
    await usable(button(page, /^방어$/));
    await stopClock(page);
    await page.context().setOffline(true);
    await page.clock.runFor(2900);
    const outage = page.getByRole('alert').filter({ hasText: '연결 끊김' });
    await outage.waitFor();
    await page.clock.resume();
    for (const name of [/^방어$/, /^공격$/, /^회피$/, /^반격$/])
      await button(page, name).press('Enter');
    await outage.getByText('기다리는 중: 전투 행동').waitFor();
    await inspect(page, 'offline', [outage], ['phone']);

    await page.context().setOffline(false);
    await outage.waitFor({ state: 'detached' });
    await page.getByText('2턴', { exact: true }).waitFor();
    assert.deepEqual([attacks(), others()], [[], [{ action: 'stance', stance: 'guard' }]]);
  });

  test('a request that hangs is shown as waiting, and the line stays until it has gone through', async (t) => {
    const { page } = await adventurer(t, DESKTOP);
    await stopClock(page);
    const { promise: released, resolve: release } = Promise.withResolvers<void>();
    await page.route('**/functions/v1/chat', (route) => released.then(() => route.continue()));
    const box = page.getByLabel('할 말');
    await box.fill('들리니');
    await box.press('Enter');
    await page.clock.runFor(2900);
    await page.getByRole('alert').getByText('기다리는 중: 보낸 말').waitFor();
    await page.clock.resume();
    assert.equal(await box.inputValue(), '들리니');
    await box.pressSequentially(' 여보세요');
    release();
    await page.getByRole('log', { name: '대화 기록' }).getByText('들리니').waitFor();
    await page.reload();
    assert.equal(await box.inputValue(), ' 여보세요');
  });

  test('a shop or a chat that fails to load says so, and loads when it can', async (t) => {
    const { page } = await adventurer(t, DESKTOP);
    const broken = {
      status: 500,
      json: { success: false, code: 'internal_error', message: '서버 오류입니다' },
    };
    await page.route(/functions\/v1\/(inventory|chat)$/, (route) => route.fulfill(broken));
    await travel(page, '수련장');
    await tap(link(page, '상점'));
    for (const what of ['상점을', '지난 대화를'])
      await page.getByRole('alert').getByText(`${what} 불러오지 못했습니다`).waitFor();
    assert.equal(await page.getByText('아직 아무도 말이 없습니다').count(), 0);
    await inspect(page, 'failed', [], ['desktop']);

    await page.unrouteAll();
    await row(page, '나무 단검').waitFor();
    await page.getByText('불러오지 못했습니다').waitFor({ state: 'detached' });
  });
});
