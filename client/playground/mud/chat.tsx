// The map's chat, whispers, and who else is here.
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { placeOf } from '../catalog.ts';
import { act, madang, tell } from '../game.ts';
import { Action, LineInput, Log } from '../parts.tsx';

async function send(line: string): Promise<void> {
  const said = await madang.chat.send(line);
  if (!said.success) tell(said.message);
}

export function Chat({
  me,
  name,
  mapId,
}: {
  me: string;
  name: string;
  mapId: string;
}): JSX.Element {
  const [{ messages: lines, visitors }, setChat] = useState(madang.chat.getState);
  useEffect(() => madang.chat.subscribe(() => setChat(madang.chat.getState())), []);
  useEffect(madang.chat.connect, []);

  const others = visitors.filter(({ userId }) => userId !== me);
  return (
    <section class="panel chat" aria-label="대화">
      <div class="talk">
        <Log label="대화 기록" newest={lines}>
          {lines.length === 0 && (
            <p class="hint">{placeOf(mapId).nameKo}, 아직 아무도 말이 없습니다.</p>
          )}
          {lines.map(({ id, messageType, senderName, recipientName, content }) => (
            <p key={id} class={messageType}>
              {messageType !== 'system' && (
                <b>
                  {senderName}
                  {messageType === 'whisper' && ` → ${recipientName}`}
                </b>
              )}{' '}
              {content}
            </p>
          ))}
        </Log>
        <LineInput
          label="할 말"
          placeholder="할 말을 적으세요 (귓속말은 /w 이름 내용)"
          button="말하기"
          maxLength={200}
          onLine={send}
        />
      </div>
      <div class="visitors">
        <h2>
          여기 있는 사람 <small>{others.length + 1}</small>
        </h2>
        <ul class="rows scroll" aria-label="여기 있는 사람">
          <li>
            <span class="grow">
              {name} <small>(나)</small>
            </span>
          </li>
          {others.map(({ userId: targetId, characterName }) => (
            <li key={targetId}>
              <span class="grow">{characterName}</span>
              <Action run={() => act('duel', { action: 'request', targetId })}>결투</Action>
            </li>
          ))}
        </ul>
      </div>
    </section>
  );
}
