'use client';
import { useChat, useDuel, useGame } from 'madang/react';
import { type ReactElement, type SubmitEvent, useState } from 'react';

export function Chat(): ReactElement | null {
  const player = useGame('player');
  const { messages, visitors, send, isPending } = useChat();
  const { challenge } = useDuel();
  const [line, setLine] = useState('');
  if (!player?.character) return null;

  const submit = async (event: SubmitEvent): Promise<void> => {
    event.preventDefault();
    // A line that was refused stays, for the player to mend.
    if ((await send(line)).success) setLine('');
  };
  return (
    <section aria-label="대화">
      <div role="log">
        <ol>
          {messages.map(({ id, messageType, senderName, recipientName, content }) => (
            <li key={id} className={messageType}>
              {messageType !== 'system' && (
                <b>
                  {senderName}
                  {recipientName && ` → ${recipientName}`}
                </b>
              )}{' '}
              {content}
            </li>
          ))}
        </ol>
      </div>
      <form onSubmit={submit}>
        <input
          aria-label="할 말"
          placeholder="귓속말은 /w 이름 내용"
          maxLength={200}
          required
          readOnly={isPending}
          value={line}
          onChange={(event) => setLine(event.target.value)}
        />
        <button disabled={isPending}>말하기</button>
      </form>
      <ul aria-label="여기 있는 사람">
        {visitors
          .filter(({ userId }) => userId !== player.id)
          .map(({ userId, characterName }) => (
            <li key={userId}>
              {characterName} <button onClick={() => challenge(userId)}>결투 신청</button>
            </li>
          ))}
      </ul>
    </section>
  );
}
