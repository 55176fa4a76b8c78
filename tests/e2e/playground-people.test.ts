// Chat, whispers, blocks, reports and duels.
import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { describe, test } from 'node:test';
import type { Page } from 'playwright-core';
import { button, NEEDS_BROWSER } from './browser.ts';
import { admin } from './operator.ts';
import { inspect } from './playground-looks.ts';
import {
  adventurer,
  command,
  commandsTo,
  DESKTOP,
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
  travel,
  typeWithIme,
  usable,
} from './playground-page.ts';
import { clock, hero, sql } from './world.ts';

const visitor = (page: Page, name: string) =>
  button(page.getByRole('list', { name: '여기 있는 사람' }), name);
const chatLog = (page: Page) => page.getByRole('log', { name: '대화 기록' });

async function challenge(page: Page, name: string) {
  await tap(visitor(page, name));
  await command(button(dialog(page), '결투 신청'), 'duel');
}

describe("the playground's people", NEEDS_BROWSER, () => {
  test('lines stay text, a refused one stays in the box, and a whisper waits to be read', async (t) => {
    const one = await passGate(
      await open(await newDevice(t)),
      undefined,
      `<i>${randomBytes(2).toString('hex')}</i>`,
    );
    const other = await adventurer(t, PHONE);
    const box = one.page.getByLabel('할 말');
    const said = commandsTo(one.page, 'chat');
    const markup = '<img src=x onerror=alert(1)><i>굵게</i>';
    await typeWithIme(box, '안녕하세요');
    await box.and(one.page.locator(':placeholder-shown')).waitFor();
    await box.fill(markup);
    await command(button(one.page, '말하기'), 'chat');
    await chatLog(one.page).getByText(`${one.name} ${markup}`).waitFor();
    assert.deepEqual(
      said().map(({ content }) => content),
      ['안녕하세요', markup],
    );
    assert.equal(await one.page.locator('img, i:not(:empty)').count(), 0);

    await tap(visitor(one.page, other.name));
    await inspect(one.page, 'person', [], ['phone', 'desktop']);
    await tap(button(dialog(one.page), '귓속말'));
    await box.fill('비밀이야');
    await box.press('Enter');
    await one.page.getByRole('alert').getByText('크리스탈').waitFor();
    await one.page.reload();
    await button(one.page, `${other.name} 님에게 귓속말 중`).waitFor();
    assert.equal(await box.inputValue(), '비밀이야');
    await sql`update profiles set whisper_charges = 10, crystal_tier = 'basic' where id = ${one.id}`;
    await command(button(one.page, '말하기'), 'chat');
    await one.page.getByText('귓속말 9회 남음 (기본 크리스탈)').first().waitFor();

    await notice(other.page, '귓속말이 왔습니다');
    await travel(other.page, '수련장');
    await other.page.reload();
    await tap(link(other.page, '대화 1'));
    await chatLog(other.page)
      .getByText(/안 읽음.*비밀이야/)
      .waitFor();
    await inspect(other.page, 'chat', [other.page.getByLabel('할 말')]);
    await tap(button(chatLog(other.page), one.name));
    await tap(dialog(other.page).getByText('신고하기'));
    await other.page.getByLabel('덧붙일 말').fill('수상합니다');
    await inspect(other.page, 'report', [], ['phone']);
    await command(button(other.page, '신고 보내기'), 'social');
    const [report] =
      await sql`delete from madang.player_report where reporter_id = ${other.id} returning note`;
    assert.equal(report!.note, '수상합니다');
    await tap(button(chatLog(other.page), one.name));
    await command(button(other.page, '차단하기'), 'social');
    await other.page.getByText('비밀이야').waitFor({ state: 'detached' });
    await menu(other.page, '설정');
    assert.deepEqual((await command(button(other.page, '차단 풀기'), 'social')).blocked, []);

    await admin('mute', one.id, '--reason', 'test', '--for', '1h');
    await box.fill('들리나요');
    await box.press('Enter');
    await one.page.getByRole('alert').getByText('까지 채팅이 금지되었습니다').waitFor();
  });

  test('a reader who has scrolled up stays there while others speak', async (t) => {
    const speaker = await hero({ current_map_id: 'market_square' });
    await sql`insert into chat_messages (map_id, sender_id, sender_name, content, created_at)
      select 'market_square', ${speaker.id}, ${speaker.name}, '옛말 ' || n, madang.clock() - interval '2 min' from generate_series(1, 45) n`;
    const { page } = await adventurer(t, DESKTOP, { current_map_id: 'market_square' });
    const log = chatLog(page);
    await log.getByText('옛말 45').waitFor();
    await log.evaluate(
      (list) =>
        new Promise((resolve) => {
          requestAnimationFrame(() =>
            requestAnimationFrame(() => {
              list.addEventListener('scroll', resolve);
              list.scrollTo(0, 0);
            }),
          );
        }),
    );
    await speaker.ok('chat', { action: 'say', content: '새 소식' });
    await button(page, '새 글').waitFor();
    assert.equal(await log.evaluate((list) => list.scrollTop), 0);
    await tap(button(page, '새 글'));
    await button(page, '새 글').waitFor({ state: 'detached' });
  });

  test('a challenge is seen on any screen and its end is told, and a duel fits a phone to its result', async (t) => {
    const one = await adventurer(t, DESKTOP);
    const other = await adventurer(t, PHONE);
    const call = other.page.getByText(`${one.name} 님이 결투를 청합니다`).first();
    await menu(other.page, '끝말잇기');
    await challenge(one.page, other.name);
    await call.waitFor();
    await travel(one.page, '수련장');
    await notice(other.page, '결투 신청이 취소되었습니다');
    await button(other.page, '수락').waitFor({ state: 'detached' });

    await travel(one.page, '시작 마을');
    await challenge(one.page, other.name);
    await button(other.page, '수락').waitFor();
    await clock.pass(30_001);
    for (const { page } of [one, other]) {
      await resync(page);
      await notice(page, '대답 없이 지나갔습니다');
    }

    await clock.pass(3_600_000);
    await resync(other.page);
    await clock.stopped(async () => {
      await challenge(one.page, other.name);
      await usable(button(other.page, '수락'));
      await inspect(
        other.page,
        'challenge',
        [button(other.page, '수락'), button(other.page, '거절')],
        ['phone'],
      );
    });
    let { duel } = await command(button(other.page, '수락'), 'duel');
    const axe = (page: Page) => button(page, '도끼').and(page.locator('[aria-disabled=false]'));
    const strike = async () => {
      const { page } = duel.currentTurnId === one.id ? one : other;
      ({ duel } = await replyTo(page, 'duel-action', () => axe(page).press('Enter')));
    };
    if (duel.currentTurnId === other.id) await strike();
    await menu(other.page, '봇짐');
    await strike();
    await spoken(other.page, '결투: 내 차례입니다');
    await tap(link(other.page, '돌아가기'));
    const fight = other.page.getByRole('region', { name: '결투' });
    const meters = ['내 HP', '상대 HP'].map((name) => fight.getByRole('meter', { name }));
    await inspect(other.page, 'duel', [
      ...meters,
      fight.getByRole('timer'),
      fight.getByText('내 차례입니다'),
      axe(other.page),
    ]);
    await tap(button(other.page, '도망'));
    await tap(button(other.page, '취소'));

    while (duel.result === 'ongoing') await strike();
    const [winner, loser] = duel.result === 'player1_win' ? [one, other] : [other, one];
    await winner.page.getByRole('heading', { name: '승리' }).waitFor();
    await loser.page.getByRole('heading', { name: '패배' }).waitFor();
    const result = winner.page.getByRole('region', { name: '결과' });
    await inspect(winner.page, 'duel-result', [
      result.getByText('도끼 숙련도 +1'),
      result.getByText('레이팅 1579 (+79)'),
    ]);
    await winner.page.goto(winner.page.url().replace('fight', 'boards/duels'));
    await winner.page.getByRole('list', { name: '내 순위' }).getByText('1579').waitFor();
  });
});
