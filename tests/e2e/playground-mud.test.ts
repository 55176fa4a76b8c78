// The MUD's screens, as a player uses them.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Locator, Page } from 'playwright-core';
import { button, NEEDS_BROWSER, row } from './browser.ts';
import { inspect } from './playground-looks.ts';
import {
  adventurer,
  command,
  commandsTo,
  DESKTOP,
  dialog,
  link,
  menu,
  notice,
  PHONE,
  replyTo,
  resync,
  spoken,
  tap,
  travel,
} from './playground-page.ts';
import { give, sql } from './world.ts';

const monster = (page: Page, name: string) =>
  page.getByRole('listitem').filter({ has: page.getByText(name, { exact: true }) });
const injury = (type: string, minute: number) => ({
  type,
  occurredAt: `2026-01-01T00:0${minute}:00.000Z`,
});

/** Two clicks on one spot, far enough apart for the first to have been answered. The page's clock says 400 ms. */
async function doubleClick(target: Locator, name: string) {
  const page = target.page();
  await target.scrollIntoViewIfNeeded();
  await sleep(520);
  const { x, y, width, height } = (await target.boundingBox())!;
  const mouse = await page.context().newCDPSession(page);
  const startedAt = Date.now() / 1000;
  const click = async (timestamp: number) => {
    for (const type of ['mousePressed', 'mouseReleased'] as const)
      await mouse.send('Input.dispatchMouseEvent', {
        type,
        x: x + width / 2,
        y: y + height / 2,
        button: 'left',
        clickCount: 1,
        timestamp,
      });
  };
  await replyTo(page, name, () => click(startedAt));
  await page.locator('[data-waiting]').first().waitFor({ state: 'detached' });
  await click(startedAt + 0.4);
  await resync(page);
}

describe("the playground's MUD", NEEDS_BROWSER, () => {
  test('the shop and the bag tell true prices and effects, and deal by the stack', async (t) => {
    const { page, id } = await adventurer(t, PHONE, { gold: 400 });
    await give({ id }, 'bone', 99, 'material');
    await give({ id }, 'dragon_scale', 1, 'material');
    await give({ id }, 'rusty_dagger', 1, 'material');
    await inspect(page, 'village');
    await tap(link(page, '상점'));
    await command(button(row(page, '나무 단검'), '사기'), 'inventory');
    await menu(page, '봇짐');
    await command(button(row(page, '나무 단검'), '장착'), 'inventory');
    await page.goBack();
    assert.match(
      (await row(page, '철 단검').textContent())!,
      /공격\s\+8 · 레벨\s5부터나무 단검 대비 공격\s\+5/,
    );
    await row(page, '양손').first().waitFor();
    assert.doesNotMatch((await page.getByRole('main').textContent())!, /암습|물약/);
    await inspect(page, 'shop');

    await tap(link(page, '소모품'));
    await tap(button(page, '소형 체력 물약'));
    await dialog(page).getByRole('spinbutton').fill('3');
    await inspect(page, 'ware');
    const bought = await command(button(dialog(page), '사기'), 'inventory');
    assert.equal(bought.player.inventory[0].quantity, 3);

    await menu(page, '봇짐');
    await row(page, '녹슨 단검').getByText('쓰거나 걸칠 수 없음').waitFor();
    await inspect(page, 'bag');
    await tap(button(row(page, '용의 비늘'), '팔기 600골드'));
    await inspect(page, 'question');
    const sold = await command(button(dialog(page), '팔기'), 'inventory');
    assert.equal(sold.player.gold, bought.player.gold + 600);

    await tap(button(page, /×99/));
    await dialog(page).getByRole('spinbutton').fill('9');
    await tap(button(dialog(page), '버리기'));
    await dialog(page).getByText('되찾을 수 없습니다').waitFor();
    await command(button(dialog(page), '버리기'), 'inventory');
    await tap(button(page, /×90/));
    await tap(button(dialog(page), '팔기'));
    await dialog(page).getByText('90개를').waitFor();
    const { player } = await command(button(dialog(page), '팔기'), 'inventory');
    assert.ok(player.inventory.every(({ itemId }: { itemId: string }) => itemId !== 'bone'));
  });

  test('a double click acts once, and not on what slid under the pointer', async (t) => {
    const injuries = sql.json([injury('critical', 1), injury('critical', 2)]);
    const { page, id } = await adventurer(t, DESKTOP, { gold: 5000, injuries });
    for (const item of ['acorn', 'bone']) await give({ id }, item, 1, 'material');
    await resync(page);
    const sent = ['inventory', 'character', 'travel'].map((name) => commandsTo(page, name));
    await menu(page, '봇짐');
    await doubleClick(button(page, '팔기 ').last(), 'inventory');
    await menu(page, '인물');
    await doubleClick(button(page, '치료사').first(), 'character');
    await menu(page, '모험');
    await doubleClick(button(page, '시장 광장'), 'travel');
    await tap(link(page, '상점'));
    await doubleClick(button(page, '사기').first(), 'inventory');
    assert.deepEqual(
      sent.map((commands) => commands().map(({ action }) => action)),
      [['sell', 'buy'], ['treat'], [undefined]],
    );
  });

  test('an injury caps the bar and warns of a wasted potion, and a player treats it, then takes and leaves a faith', async (t) => {
    const { page, id } = await adventurer(t, PHONE, {
      level: 3,
      karma: 20,
      current_hp: null,
      injuries: sql.json([injury('light', 1)]),
    });
    await give({ id }, 'health_potion_small', 1, 'consumable');
    await give({ id }, 'acorn', 4, 'material');
    await resync(page);
    const used = commandsTo(page, 'inventory');
    await page.locator('[role=meter][aria-valuetext*="까지만 회복"]').waitFor();
    await menu(page, '봇짐');
    await tap(button(page, '사용'));
    await dialog(page).getByText('부상 때문에 HP가').waitFor();
    await page.keyboard.press('Escape');
    await menu(page, '모험');
    await tap(link(page, '치료하기'));
    await inspect(page, 'character');
    const treated = await command(button(page, '직접 응급처치'), 'character');
    assert.deepEqual([treated.player.injuries, used()], [[], []]);
    for (const [tab, shown] of [
      ['숙련도', '응급처치초보 1'],
      ['기술', '참격'],
      ['주문', 'MP 10'],
      ['난전 기술', '바위 던지기'],
    ] as const) {
      await tap(link(page, tab));
      await row(page, shown).first().waitFor();
      await inspect(
        page,
        `character-${new URL(page.url()).hash.split('/').at(-1)}`,
        [],
        ['desktop', 'phone'],
      );
    }

    await menu(page, '모험');
    await tap(link(page, '제단'));
    await command(button(row(page, '솔라라'), '신도 되기'), 'character');
    await command(button(page, '도토리 바치기'), 'character');
    await page.getByText('신앙심 3 · 1단계').waitFor();
    await inspect(page, 'altar');
    await tap(button(page, '3개 모두'));
    await page.getByText('신앙심 12 · 1단계').waitFor();
    await tap(button(page, '떠나기'));
    await command(button(dialog(page), '떠나기'), 'character');
    assert.deepEqual(
      [...(await sql`select religion from profiles where id = ${id}`)],
      [{ religion: null }],
    );
  });

  test('a battle fits a phone, says why a spell cannot be cast, and keeps its whole log across a reload', async (t) => {
    const { page, id } = await adventurer(t, PHONE, {
      level: 60,
      current_hp: null,
      current_map_id: 'deep_forest',
      current_mp: 8,
    });
    await sql`insert into spell_proficiency (user_id, spell_id, experience) values (${id}, 'fireball', 100)`;
    await tap(button(page, '속 빈 고목'));
    await dialog(page).getByText('한 턴 먼저 예고').waitFor();
    await inspect(page, 'monster');
    await page.keyboard.press('Escape');
    await inspect(page, 'forest');
    await command(button(monster(page, '속 빈 고목'), '전투'), 'battle');
    await page.getByRole('radio', { name: '주문' }).check();
    const cast = await command(button(page, '파이어볼 MP 7'), 'cast-spell');
    assert.equal(cast.player.currentMp, 1);
    assert.ok(await button(page, '파이어볼 MP 7 · MP 부족').isDisabled());

    // By the keyboard, and for as long as it takes the tree to wind up.
    await button(page, /^방어$/).focus();
    let { battle } = cast;
    while (!battle.announcedAbility || battle.turn < 5) {
      await page.locator('[data-waiting]').first().waitFor({ state: 'detached' });
      ({ battle } = await replyTo(page, 'battle', () => page.keyboard.press('Enter')));
    }
    await page.reload();
    const log = page.getByRole('log', { name: '전투 기록' });
    await log
      .locator('p')
      .nth(battle.battleLog.at(-1).no - 1)
      .waitFor();
    const fight = page.getByRole('region', { name: '전투' });
    const meters = ['내 HP', '상대 HP', 'MP', '기력'].map((name) =>
      fight.getByRole('meter', { name, exact: true }),
    );
    const threat = page.getByRole('alert').getByText('예고!');
    await inspect(page, 'battle', [
      ...meters,
      threat,
      button(page, /^공격$/),
      button(page, '도망'),
      button(page, '파이어볼'),
    ]);
  });

  test('a hit is heard, until the sound is turned off for good', async (t) => {
    const { page } = await adventurer(t, DESKTOP, { current_map_id: 'training_ground' });
    const listen = () =>
      page.evaluate(() => {
        const { start } = OscillatorNode.prototype;
        OscillatorNode.prototype.start = function (when) {
          document.body.dataset.heard = 'yes';
          start.call(this, when);
        };
      });
    const hit = async () => {
      await command(button(monster(page, '허수아비'), '전투'), 'battle');
      for (let result = 'ongoing'; result === 'ongoing';)
        ({ result } = (await command(button(page, /^공격$/), 'attack')).battle);
      await spoken(page, /^승리/);
      await tap(link(page, '돌아가기'));
    };
    await listen();
    await hit();
    await page.locator('body[data-heard]').waitFor({ state: 'attached' });
    await tap(button(page, '소리 끄기'));
    await page.reload();
    await listen();
    await hit();
    assert.equal(await page.locator('body[data-heard]').count(), 0);
  });

  test('a newcomer wins by the keyboard alone, and is told what the full bag could not take', async (t) => {
    const { page, id } = await adventurer(t, DESKTOP, { level: 20, current_hp: null });
    await give({ id }, 'dragon_scale', 99, 'material');
    await give({ id }, 'dragon_scale', 99, 'material');
    const tabTo = async (target: Locator) => {
      await target.and(page.locator(':not([data-waiting])')).waitFor();
      for (let tabs = 0; !(await target.evaluate((it) => it === document.activeElement)); tabs++) {
        assert.ok(tabs < 60, `Tab never reaches ${target}`);
        await page.keyboard.press('Tab');
      }
    };
    const enter = async (target: Locator, name: string) => {
      await tabTo(target);
      return replyTo(page, name, () => page.keyboard.press('Enter'));
    };
    await enter(button(page, '숲 입구'), 'travel');
    for (let lost = 0; lost === 0;) {
      let { battle } = await enter(button(monster(page, '다람쥐'), '전투'), 'battle');
      await page.locator('button:focus', { hasText: '공격' }).waitFor();
      while (battle.result === 'ongoing')
        ({ battle } = await enter(button(page, /^공격$/), 'attack'));
      await spoken(page, /^승리\. 경험치/);
      await page.locator('a:focus', { hasText: '돌아가기' }).waitFor();
      lost = battle.rewards.lostDrops.length;
      await sql`update profiles set stamina = 100 where id = ${id}`;
      if (lost === 0) await page.keyboard.press('Enter');
    }
    const result = page.getByRole('region', { name: '결과' });
    await inspect(page, 'victory', [
      result.getByText('너무 무거워 두고 옴').first(),
      result.getByText('과적'),
      link(page, '돌아가기'),
    ]);
    await tap(link(page, '돌아가기'));
    await travel(page, '시작 마을');
    await tap(link(page, '상점'));
    await button(page, '사기').last().press('Enter');
    await notice(page, '모자랍니다');
  });
});
