// The map's chat, whispers, and who else is here.
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { ChatMessage, Visitor } from '../../src/index.ts';
import { placeOf } from '../catalog.ts';
import { act, madang, supabase } from '../game.ts';
import { Action, LineInput, Log } from '../parts.tsx';

const LINES_KEPT = 100;

type Line = Pick<ChatMessage, 'id' | 'senderName' | 'messageType' | 'content' | 'recipientName'>;

async function history(mapId: string): Promise<Line[]> {
  const { data } = await supabase.rpc('get_recent_messages', { p_map_id: mapId, p_limit: 20 });
  const rows = (data ?? []) as { id: number; sender_name: string; content: string }[];
  return rows.reverse().map(({ id, sender_name, content }) => ({ id: `row-${id}`, senderName: sender_name, messageType: 'normal', content }));
}

function send(text: string) {
  const [, to, whisper] = /^\/w\s+(\S+)\s+(.+)/.exec(text) ?? [];
  const [, answer] = /^\/r\s+(.+)/.exec(text) ?? [];
  if (whisper) return act('chat', { action: 'whisper', to, content: whisper });
  return act('chat', answer ? { action: 'reply', content: answer } : { action: 'say', content: text });
}

export function Chat({ me, name, mapId }: { me: string; name: string; mapId: string }): JSX.Element {
  const [lines, setLines] = useState<Line[]>([]);
  const [visitors, setVisitors] = useState<Visitor[]>([]);
  // The player's own line comes twice, in the reply and in the broadcast.
  const add = (line: Line): void => setLines((old) => (old.some(({ id }) => id === line.id) ? old : [...old, line].slice(-LINES_KEPT)));

  useEffect(() => madang.on('whisper', add), []);
  useEffect(() => {
    let isHere = true;
    setLines([]);
    setVisitors([]);
    void history(mapId).then((past) => {
      // A stored row and its broadcast have different ids.
      const isAmong = (heard: Line[], row: Line): boolean => heard.some((it) => it.senderName === row.senderName && it.content === row.content);
      if (isHere) setLines((heard) => [...past.filter((row) => !isAmong(heard, row)), ...heard]);
    });
    const leave = madang.watchMap(mapId, { as: { userId: me, characterName: name }, onMessage: add, onVisitors: setVisitors });
    return () => {
      isHere = false;
      leave();
    };
  }, [me, name, mapId]);

  const others = visitors.filter(({ userId }) => userId !== me);
  return (
    <section class="panel chat" aria-label="대화">
      <div class="talk">
        <Log label="대화 기록" newest={lines}>
          {lines.length === 0 && <p class="hint">{placeOf(mapId).nameKo}, 아직 아무도 말이 없습니다.</p>}
          {lines.map(({ id, messageType, senderName, recipientName, content }) => (
            <p key={id} class={messageType}>
              {messageType !== 'system' && <b>{senderName}{messageType === 'whisper' && ` → ${recipientName}`}</b>} {content}
            </p>
          ))}
        </Log>
        <LineInput label="할 말" placeholder="할 말을 적으세요 (귓속말은 /w 이름 내용)" button="말하기" maxLength={200}
          onLine={(text) => send(text).then((said) => said.success && add(said.chatMessage))} />
      </div>
      <div class="visitors">
        <h2>여기 있는 사람 <small>{others.length + 1}</small></h2>
        <ul class="rows scroll" aria-label="여기 있는 사람">
          <li><span class="grow">{name} <small>(나)</small></span></li>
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
