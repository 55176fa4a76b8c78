// The map's chat, whispers, and who else is here.
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { ChatMessage, Player } from '../../src/index.ts';
import { useChat, useGame } from '../../src/react/index.ts';
import { whisperCharges } from '../names.ts';
import { screen } from '../page/route.ts';
import { LineInput } from '../parts/line-input.tsx';
import { Loading, Trouble } from '../parts/loaded.tsx';
import { Log } from '../parts/log.tsx';
import { placeOf } from '../server/catalog.ts';
import { madang } from '../server/connection.ts';
import { wordingOf } from '../server/failures.ts';
import { Name } from './person.tsx';
import { markWhispersRead, unreadWhispers, whispersBegun, whisperTo } from './whispers.ts';

const READING_MS = 10_000;

function Line({ line, isUnread }: { line: ChatMessage; isUnread: boolean }): JSX.Element {
  const { messageType, senderId, senderName, recipientName, content } = line;
  return (
    <p class={messageType}>
      {isUnread && <b class="badge">안 읽음</b>}
      {messageType !== 'system' && <Name id={senderId} name={senderName} />}
      {messageType === 'whisper' && ` → ${recipientName}`} {content}
    </p>
  );
}

function Composer({ player }: { player: Player }): JSX.Element {
  const [refusal, setRefusal] = useState('');
  const to = whisperTo.value;
  const send = async (text: string): Promise<boolean> => {
    setRefusal('');
    const isCommand = /^\/[wr]\s/.test(text);
    const said = await madang.chat.send(to && !isCommand ? `/w ${to} ${text}` : text, {
      untilSettled: true,
    });
    if (!said.success) setRefusal(wordingOf(said));
    return said.success;
  };
  return (
    <>
      {refusal && (
        <p class="trouble" role="alert">
          {refusal}
        </p>
      )}
      {to && (
        <button class="recipient" onClick={() => (whisperTo.value = null)}>
          {to} 님에게 귓속말 중 · 그만하기 ✕
        </button>
      )}
      <LineInput
        draft={`chat:${player.id}`}
        label="할 말"
        placeholder={to ? '귓속말' : '여기 있는 모두에게'}
        button="말하기"
        maxLength={200}
        focusKey={to && whispersBegun.value}
        onLine={send}
      />
      <small class="whisper-help">
        {whisperCharges(player)} · 이름을 누르면 귓속말. <code>/w 이름 말</code>, 답장은{' '}
        <code>/r 말</code>
      </small>
    </>
  );
}

export function Chat({ player }: { player: Player }): JSX.Element {
  const { messages, visitors, history } = useChat();
  const online = useGame('online');
  const unread = unreadWhispers(messages, player.id);
  const others = visitors.filter(({ userId }) => userId !== player.id);
  // A whisper is read once the chat is touched or left, or has been in front of the player for a while.
  useEffect(() => (screen.peek() === 'chat' ? markWhispersRead : undefined), []);
  useEffect(() => {
    const timer = setInterval(() => document.hasFocus() && markWhispersRead(), READING_MS);
    return () => clearInterval(timer);
  }, [unread.length]);

  const hasFailed = history === 'failed' || (history === 'loading' && !online);
  return (
    <section class="panel chat" onFocusIn={markWhispersRead}>
      <h2>
        {placeOf(player.currentMapId).nameKo} <small>{others.length + 1}명</small>
      </h2>
      <ul class="visitors" aria-label="여기 있는 사람">
        {others.map(({ userId, characterName }) => (
          <li key={userId}>
            <Name id={userId} name={characterName} />
          </li>
        ))}
      </ul>
      <Log label="대화 기록" newest={messages.at(-1)?.id}>
        {hasFailed ? <Trouble what="지난 대화를" /> : history === 'loading' && <Loading />}
        {history === 'loaded' && messages.length === 0 && (
          <p class="empty">아직 아무도 말이 없습니다.</p>
        )}
        {messages.map((line) => (
          <Line key={line.id} line={line} isUnread={unread.includes(line)} />
        ))}
      </Log>
      <Composer player={player} />
    </section>
  );
}
