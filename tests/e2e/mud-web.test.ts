// madang/mud-web. The existing client is not part of this repository, so a bare page stands where it would.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, before, describe, test, type TestContext } from 'node:test';
import { build } from 'esbuild';
import type { Browser } from 'playwright-core';
import type { Json, Player } from '../support/player.ts';
import { startProxy } from '../support/proxy.ts';
import { eventually } from '../support/wait.ts';
import { launchBrowser, NEEDS_BROWSER, openBrowserWindow } from './browser.ts';
import { clock, env, give, hero } from './world.ts';

let browser: Browser;
let site: Awaited<ReturnType<typeof startProxy>>;

/** `read` evaluates an expression in the page, and `until` waits for it to be truthy. */
async function openAs(t: TestContext, player: Player) {
  const page = await (await openBrowserWindow(t, browser, [site.url, env.SUPABASE_URL])).newPage();
  await page.goto(site.url);
  const { session } = (await player.supabase.auth.getSession()).data;
  await page.evaluate(
    `start(...${JSON.stringify([env.SUPABASE_URL, env.SUPABASE_PUBLISHABLE_KEY, session])})`,
  );
  const read = (expression: string): Promise<Json> => page.evaluate(expression);
  const until = (expression: string) => eventually(() => read(expression));
  await until('madang.getState().live && window.profile');
  return { page, read, until };
}

describe("the existing client's provider", NEEDS_BROWSER, () => {
  before(async () => {
    const { outputFiles } = await build({
      entryPoints: [join(import.meta.dirname, 'mud-web-page.ts')],
      bundle: true,
      write: false,
      logLevel: 'error',
    });
    site = await startProxy('', async ({ path }) =>
      path === '/page.js'
        ? {
            status: 200,
            headers: { 'content-type': 'text/javascript' },
            body: outputFiles[0]!.text,
          }
        : {
            status: 200,
            headers: { 'content-type': 'text/html' },
            body: '<meta charset="utf-8"><body><script src="/page.js"></script>',
          },
    );
    browser = await launchBrowser();
  });
  after(async () => {
    await browser.close();
    site.stop();
  });

  test('it fills the stores through a battle, and toasts a refusal and a new level once each', async (t) => {
    const player = await hero({ current_map_id: 'training_ground', experience: 99, gems: 3 });
    const { stock } = await player.ok('inventory', { action: 'shop' });
    const { itemId } = stock.find(
      ({ slot, requiredLevel }: Json) => slot === 'mainHand' && requiredLevel === 1,
    );
    await player.ok('inventory', {
      action: 'equip',
      inventoryId: await give(player, itemId, 1, 'equipment'),
    });
    const { read, until } = await openAs(t, player);
    assert.deepEqual(
      await read(
        '[profile.character.name, profile.gems, filled.mainHand.itemId, filled.offHand, filled.battle, filled.isConnected]',
      ),
      [player.name, 3, itemId, null, null, true],
    );

    await read('battle.attack()');
    await read("battle.start('scarecrow')");
    while ((await read('battle.attack()')).battle.result === 'ongoing');
    await until('toasts.length >= 3');
    assert.deepEqual(await read('toasts'), [
      'error: 전투 중이 아닙니다',
      '레벨 2 달성!',
      '숙련도 +1',
    ]);
    assert.deepEqual(
      await read('[filled.battle.result, filled.battle.battleLog[0].action, profile.level]'),
      ['victory', 'start', 2],
    );
    await read('battle.close()');
    await until('filled.battle === null');
  });

  test('a click in the bag takes gear off and puts it on, and says so when it must wait for the network', async (t) => {
    const player = await hero();
    await give(player, 'wooden_shield', 1, 'equipment');
    const { page, read, until } = await openAs(t, player);
    const click = () => read('void clickBag(profile.inventory[0])');
    await click();
    await until('filled.offHand && toasts.length === 1');
    await page.context().setOffline(true);
    await click();
    await until('toasts.length === 2');
    await click();
    await page.context().setOffline(false);
    await until(
      'filled.offHand === null && toasts.length >= 3 && madang.getState().pending.length === 0',
    );
    assert.deepEqual(await read('toasts'), [
      '장착했습니다',
      'error: 연결이 끊겼습니다. 다시 연결되면 방금 한 행동을 보냅니다',
      '장착을 해제했습니다',
    ]);
  });

  test("it gives the duel's components their props, with the countdown by the device's clock", async (t) => {
    const [player, rival] = [await hero(), await hero()];
    const { read, until } = await openAs(t, player);
    await until(`filled.onlineUsers.some(({ userId }) => userId === '${player.id}')`);
    await read(`panels.onDuelRequest({ userId: '${rival.id}' })`);
    await until('filled.sentRequest');
    await rival.ok('duel', { action: 'respond', challengerId: player.id, accept: false });
    assert.equal((await until('filled.declineNotice')).targetName, rival.name);

    await rival.ok('duel', { action: 'request', targetId: player.id });
    const msLeft = await until(
      'panels.requestModal && panels.requestModal.request.expiresAt - Date.now()',
    );
    assert.ok(msLeft > 0 && msLeft < 60_000, `${msLeft} ms`);
    await read('panels.requestModal.onAccept()');
    const duel = await until('panels.battlePanel?.duel');
    if (duel.currentTurnId === rival.id)
      await rival.ok('duel-action', { action: 'attack', attackType: 'fist' });
    await until(
      `filled.activeDuel.currentTurnId === '${player.id}' && madang.getState().pending.length === 0`,
    );
    await clock.pass(45_000);
    await read("madang.call('sync', {})");
    await until("toasts.some((text) => text.startsWith('곧 차례가'))");
    await read("panels.battlePanel.onAttack('fire')");
    await until("filled.activeDuel.battleLog.at(-1).attackType === 'fire'");
  });
});
