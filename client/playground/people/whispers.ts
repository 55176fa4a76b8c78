// Whom the player is whispering to, and which whispers they have not read.
import { signal } from '@preact/signals';
import type { ChatMessage } from '../../src/index.ts';
import { tell } from '../page/notices.ts';
import { screen } from '../page/route.ts';
import { play } from '../page/sound.ts';
import { remembered } from '../page/stored.ts';
import { isWide } from '../page/viewport.ts';
import { madang } from '../server/connection.ts';

/** A name. It is remembered as the unsent line is, which would otherwise come back to be said aloud. */
export const whisperTo = remembered<string | null>('whisper-to', null);
/** Rises with each whisper that is begun, for which the chat's field takes the focus. */
export const whispersBegun = signal(0);
/** By player: the time of the last whisper that they have read. */
const readUntil = remembered<Record<string, number>>('whispers-read', {});

export function unreadWhispers(messages: ChatMessage[], me: string): ChatMessage[] {
  const until = readUntil.value[me] ?? 0;
  return messages.filter((line) => line.recipientId === me && Date.parse(line.createdAt) > until);
}

export function markWhispersRead(): void {
  const me = madang.getState().player?.id ?? '';
  const latest = unreadWhispers(madang.chat.getState().messages, me).at(-1);
  if (latest) readUntil.value = { ...readUntil.value, [me]: Date.parse(latest.createdAt) };
}

export function tellOfWhispers(): void {
  madang.on('whisper', ({ recipientId, senderName }) => {
    if (recipientId !== madang.getState().player?.id) return;
    play('word');
    if (!isWide.peek() && screen.peek() !== 'chat')
      tell(`${senderName} 님의 귓속말이 왔습니다.`, 'news');
  });
}
