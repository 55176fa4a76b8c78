// For developers: the panel that shows each request, reply and event.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Traffic } from '../../src/index.ts';
import { remembered } from '../page/stored.ts';
import { isPoll, traffic } from '../server/traffic.ts';

export const showsInspector = remembered('inspector', false);

function describe(entry: Traffic): [mark: string, title: string, note: string] {
  switch (entry.kind) {
    case 'request':
      return [
        '요청',
        entry.name,
        entry.attempt > 1 ? `${entry.attempt}번째 시도` : JSON.stringify(entry.body),
      ];
    case 'reply':
      return [
        '응답',
        entry.name,
        `${entry.body.success ? entry.status : entry.body.code} · ${Math.round(entry.ms)} ms`,
      ];
    case 'event':
      return [
        '사건',
        entry.body.type,
        `${entry.topic.split(':')[0]}${'seq' in entry.body ? ` #${entry.body.seq}` : ''} · ${entry.via}`,
      ];
  }
}

function Row({ entry }: { entry: Traffic }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const [mark, title, note] = describe(entry);
  const hasFailed = entry.kind === 'reply' && !entry.body.success;
  return (
    <details
      class={hasFailed ? 'failed' : entry.kind}
      onToggle={(event) => setOpen(event.currentTarget.open)}
    >
      <summary>
        <em>{mark}</em>
        <b>{title}</b>
        <span>{note}</span>
      </summary>
      {isOpen && entry.kind === 'request' && entry.key && <pre>Idempotency-Key: {entry.key}</pre>}
      {isOpen && <pre>{JSON.stringify(entry.body, null, 1)}</pre>}
    </details>
  );
}

export function Inspector(): JSX.Element {
  const [showsSync, setShowsSync] = useState(false);
  const entries = traffic.value.filter((entry) => showsSync || !isPoll(entry));
  return (
    <aside class="panel inspector" aria-label="통신 기록">
      <h2>
        통신 기록
        <label>
          <input type="checkbox" checked={showsSync} onChange={() => setShowsSync(!showsSync)} />{' '}
          sync도 보기
        </label>
        <button
          class="quiet"
          aria-label="통신 기록 닫기"
          onClick={() => (showsInspector.value = false)}
        >
          ✕
        </button>
      </h2>
      {entries.length === 0 && (
        <p class="empty">서버와 주고받는 것이 여기에 쌓입니다. 한 줄을 누르면 내용이 펼쳐집니다.</p>
      )}
      <div class="scroll" tabIndex={0}>
        {entries.map((entry) => (
          <Row key={entry.no} entry={entry} />
        ))}
      </div>
    </aside>
  );
}
