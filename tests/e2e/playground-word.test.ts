// The word chain's screens, as a player uses them.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import type { Page } from 'playwright-core';
import type { Json } from '../support/player.ts';
import { atOnce } from '../support/wait.ts';
import { wordFor } from '../support/words.ts';
import { button, NEEDS_BROWSER, row } from './browser.ts';
import { inspect } from './playground-looks.ts';
import {
  command,
  commandsTo,
  dialog,
  link,
  menu,
  newDevice,
  notice,
  open,
  passGate,
  PHONE,
  replyTo,
  resync,
  spoken,
  tap,
  typeWithIme,
  wordPlayer,
  usable,
} from './playground-page.ts';
import { act } from './word-game.ts';
import { clock, newcomer, sql } from './world.ts';

const fieldOf = (page: Page) => page.getByRole('textbox', { name: '낱말' });
const feedOf = (page: Page) => page.getByRole('log', { name: '이 판의 흐름' });
const myTurn = (page: Page) => page.getByText('내 차례', { exact: true }).waitFor();
const item = (page: Page, name: string) =>
  button(page.getByRole('group', { name: '아이템' }), name);

async function say(page: Page, word: string) {
  await myTurn(page);
  const played = await replyTo(page, 'submit-word', () => typeWithIme(fieldOf(page), word));
  assert.ok(played.success, JSON.stringify(played));
  await fieldOf(page).and(page.locator(':placeholder-shown')).waitFor();
  return played.room;
}

/** Gives these points to a player, or to every seat. Earning them would take many turns. */
function setScores(room: string, points: number, player = '') {
  const score = `(${player}[^{}]*"score":)\\d+`;
  return sql`update madang.match set document = regexp_replace(document::text, ${score}, ${`\\1 ${points}`}, 'g')::json where id = ${room}`;
}

describe("the playground's word chain", NEEDS_BROWSER, () => {
  test('a game against the computer fits a phone with its keyboard open, and Enter sends a composed word once', (t) =>
    clock.stopped(async () => {
      const { page, id } = await wordPlayer(t, PHONE);
      const field = fieldOf(page);
      await inspect(page, 'hall');
      // The seats are shuffled. Only when the guest opens is there a word that is sure to fit.
      for (;;) {
        const started = page.waitForResponse(
          (it) => it.request().postData()?.includes('"start"') ?? false,
        );
        await tap(button(page, '어려움'));
        if ((await (await started).json()).room.current_player === id) break;
        await tap(button(page, '나가기'));
        await command(button(dialog(page), '기권하고 나가기'), 'word-room');
      }
      await spoken(page, '내 차례입니다. 아무 낱말이나');
      const submitted = commandsTo(page, 'submit-word');
      await typeWithIme(field, '뷁뷁', 1);
      await page.getByText('사전에 없는 낱말입니다').waitFor();
      await usable(button(page, '잇기'));
      assert.equal(await field.inputValue(), '뷁뷁');
      const room = await say(page, '사과');
      await clock.pass(3000);
      await resync(page);
      await myTurn(page);
      assert.deepEqual(
        submitted().map(({ word }) => word),
        ['뷁뷁', '사과'],
      );
      assert.ok(
        await field.evaluate((it) => it === document.activeElement),
        'the field keeps the focus',
      );

      const essentials = [
        field,
        button(page, '잇기'),
        page.getByRole('timer'),
        page.locator('.prompt'),
        item(page, '힌트'),
        page.locator('.seats .on-turn'),
      ];
      await inspect(page, 'table', essentials, [
        'desktop',
        'phone',
        'sideways',
        'keyboard',
        'sideways-keyboard',
      ]);
      await menu(page, '설정');
      await page.getByText('끝말잇기: 내 차례').waitFor();
      await page.goBack();
      await page.reload();
      await myTurn(page);
      await setScores(room.id, 90, id);
      await clock.pass(30_001);
      await resync(page);
      await page.getByText('점수보다 오래 버틴 쪽이 앞섭니다').first().waitFor();
      await page.locator('.own', { hasText: '시간 초과로 탈락' }).waitFor();

      await command(button(page, '나가기'), 'word-room');
      await tap(link(page, '지난 판'));
      await tap(page.getByText('2명 중 2위').first());
      await page.getByText(/^사과 → 과/).waitFor();
      await inspect(page, 'history');
    }));

  test('a host sets the rules, a link brings a friend with no account, and items say what they did', (t) =>
    clock.stopped(async () => {
      const host = await wordPlayer(t);
      const { room: opened } = await command(button(host.page, '비밀 방 만들기'), 'word-room');
      const set = (label: string, option?: string) => {
        const control = host.page.getByLabel(label);
        return replyTo(host.page, 'word-room', () =>
          option ? control.selectOption(option) : tap(control),
        );
      };
      await set('잇는 법', '훈민정음');
      await set('미션 글자');
      await host.page.getByRole('alert').getByText('훈민정음에는 미션을 켤 수 없습니다').waitFor();
      assert.equal(await host.page.getByLabel('미션 글자').isChecked(), false);
      await set('잇는 법', '끝말잇기');
      await set('승부', '점수전');
      await set('한 판의 시간', '60초');
      await set('미션 글자');
      const { settings } = (await set('아이템')).room;
      await inspect(host.page, 'rules');
      await tap(link(host.page, '자리').first());
      assert.deepEqual(
        [settings.mode, settings.game_seconds, settings.mission, settings.eliminate],
        ['score', 60, true, false],
      );

      const invited = await open(
        await newDevice(t, PHONE),
        await host.page.getByLabel('초대 링크').inputValue(),
      );
      await inspect(invited, 'invitation', [], ['phone']);
      const friend = await passGate(invited, '방에 들어가기');
      await command(button(invited, /^준비$/), 'word-room');
      await row(host.page, friend.name).getByText('준비됨').waitFor();
      await inspect(host.page, 'lobby', [button(host.page, /^시작/), button(host.page, '나가기')]);
      let { room } = await command(button(host.page, /^시작/), 'word-room');
      const [first, second] = room.current_player === host.id ? [host, friend] : [friend, host];
      await invited.getByRole('timer', { name: '판이 끝날 때까지' }).waitFor();
      assert.ok(await item(first.page, '힌트 8점부터').isDisabled());

      await clock.pass(15_001);
      await resync(first.page);
      await feedOf(first.page).getByText(`${first.name}: 시간 초과`, { exact: true }).waitFor();
      await setScores(opened.id, 50);
      room = await say(second.page, wordFor(room)!);
      await item(first.page, '순서 뒤집기 셋부터 가능').waitFor();
      await command(item(first.page, '점수 뺏기'), 'word-room');
      await command(item(first.page, '점수 두 배'), 'word-room');
      await feedOf(second.page)
        .getByText(`${first.name}의 점수 뺏기: ${second.name} 님의 1`)
        .waitFor();
      await second.page.locator('.seats li', { hasText: first.name }).getByText('×2').waitFor();
      const { hints } = await command(item(first.page, '힌트'), 'word-room');
      await fieldOf(first.page).fill('뷁뷁');
      await first.page.keyboard.press('Enter');
      await first.page.getByRole('status').getByText('에 맞지 않습니다').waitFor();
      await first.page.getByText(`힌트: ${hints.join(', ')}`).waitFor();
      await item(first.page, '힌트')
        .getByText(/\d+초 뒤/)
        .waitFor();
      await inspect(first.page, 'items', [], ['desktop', 'phone']);
      await say(first.page, wordFor(room)!);

      await clock.pass(45_000);
      await resync(first.page);
      await spoken(first.page, '승리. 정해진 시간이 다 되어 끝났습니다');
      await first.page.getByText('레이팅 1579 (+79)').waitFor();
      await tap(link(host.page, '자리'));
      await command(button(host.page, '내보내기'), 'word-room');
      await notice(invited, '방장이 내보냈거나');
      await tap(link(invited, '순위'));
      for (const board of ['이번 주', '역대', '레이팅']) {
        await tap(link(invited, board));
        await invited.getByRole('list', { name: '내 순위' }).getByText(friend.name).waitFor();
      }
      await inspect(invited, 'boards');
    }));

  test('the room list is live, and eight seats fit a phone from the table to the result', (t) =>
    clock.stopped(async () => {
      const { page } = await wordPlayer(t, PHONE);
      const [host, ...others] = await atOnce(7, newcomer);
      const nickname = `열두글자나되는이름${host!.id.slice(0, 3)}`;
      await host!.ok('social', { action: 'set-nickname', nickname });
      const settings = { mode: 'rounds', rounds: 1, eliminate: false };
      const closing = (await act(host!, 'create', undefined, { settings })).room.id;
      await row(page, nickname).waitFor();
      await act(host!, 'leave', closing);
      await row(page, nickname).waitFor({ state: 'detached' });

      const room_id = (await act(host!, 'create', undefined, { settings })).room.id;
      await command(button(row(page, nickname), '들어가기'), 'word-room');
      await command(button(page, /^준비$/), 'word-room');
      for (const other of others) {
        await act(other, 'join', room_id);
        await act(other, 'ready', room_id, { ready: true });
      }
      const { room }: Json = await act(host!, 'start', room_id);
      await setScores(room.id, 116);
      await resync(page);
      await page.getByText('1/1라운드').waitFor();
      const seats = await page.getByRole('list', { name: '점수' }).getByRole('listitem').all();
      assert.equal(seats.length, 8);
      await inspect(page, 'eight', [
        ...seats,
        fieldOf(page),
        page.getByRole('timer'),
        item(page, '점수 뺏기'),
        button(page, '나가기'),
      ]);

      await clock.pass(8 * 30_000 + 1);
      await resync(page);
      await page.getByText('마지막 라운드까지 마쳤습니다').first().waitFor();
      await inspect(page, 'ranking', [button(page, /^준비/), button(page, '나가기')]);
    }));
});
