import type { JSX } from 'preact';
import { useGame } from '../../src/react/index.ts';
import { remembered } from '../page/stored.ts';

const dismissed = remembered<number[]>('dismissed-announcements', []);

export function OperatorNews(): JSX.Element {
  const maintenance = useGame('maintenance');
  const announcements = useGame('announcements');
  const dismiss = (id: number): void => {
    const showing = announcements.map((it) => it.id);
    dismissed.value = showing.filter((other) => other === id || dismissed.value.includes(other));
  };
  return (
    <div class="operator-news" role="status">
      {maintenance && (
        <p>
          <span class="grow" tabIndex={0}>
            🔧 {maintenance.message}
          </span>
        </p>
      )}
      {announcements
        .filter(({ id }) => !dismissed.value.includes(id))
        .map(({ id, text }) => (
          <p key={id}>
            <span class="grow" tabIndex={0}>
              <b>공지</b> {text}
            </span>
            <button class="quiet" aria-label="공지 닫기" onClick={() => dismiss(id)}>
              ✕
            </button>
          </p>
        ))}
    </div>
  );
}
