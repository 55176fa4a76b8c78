// What happens to challenges and fights while the player may be looking elsewhere.
import type { State } from '../../src/index.ts';
import { ongoingFight } from '../frame/follow-matches.ts';
import { speak, tell } from '../page/notices.ts';
import { screen } from '../page/route.ts';
import { play } from '../page/sound.ts';
import { madang, onStateChange } from '../server/connection.ts';

/** The server's clock is known only to within a round trip. */
const CLOCK_SLACK_MS = 1000;

function isMyDuelTurn({ duel, player }: State): boolean {
  return duel?.result === 'ongoing' && duel.currentTurnId === player?.id;
}

function tellOfChanges(before: State, now: State): void {
  const hasLapsed = before.challenges.some(
    ({ requestedAt, expiresAt }) =>
      expiresAt - CLOCK_SLACK_MS <= madang.now() &&
      now.challenges.every((open) => open.requestedAt !== requestedAt),
  );
  if (hasLapsed && now.duel?.result !== 'ongoing')
    tell('결투 신청이 대답 없이 지나갔습니다.', 'news');
  if (isMyDuelTurn(now) && !isMyDuelTurn(before)) {
    play('turn');
    speak('결투: 내 차례입니다');
  }
  if (ongoingFight(before) && !ongoingFight(now) && screen.peek() !== 'fight') {
    tell(
      now.duelLog.at(-1)?.message ?? now.battleLog.at(-1)?.message ?? '난전이 끝났습니다.',
      'news',
    );
  }
}

export function tellOfFights(): void {
  onStateChange((before, now) => {
    if (now.player) tellOfChanges(before, now);
  });

  const isMe = (id: string): boolean => id === madang.getState().player?.id;
  madang.on('duel_request', ({ targetId, challengerName }) => {
    if (!isMe(targetId)) return;
    play('turn');
    speak(`${challengerName} 님이 결투를 청합니다`);
  });
  madang.on('duel_response', ({ challengerId, targetName }) => {
    if (isMe(challengerId)) tell(`${targetName} 님이 결투를 거절했습니다.`, 'news');
  });
  madang.on('duel_cancel', () => tell('결투 신청이 취소되었습니다.', 'news'));
  madang.on('match_cancelled', ({ message }) => tell(message));
}
