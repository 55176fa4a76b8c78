// What must be seen wherever the player is looking. It lies over the page, so nothing moves under the pointer.
import type { JSX } from 'preact';
import { notices, spoken } from '../page/notices.ts';
import { Calls } from './calls.tsx';
import { Outage } from './outage.tsx';

export function Alerts(): JSX.Element {
  return (
    <section class="alerts" aria-label="알림">
      <Outage />
      <Calls />
      <div role="log" aria-live="assertive" aria-label="안내">
        {notices.value.map(({ id, text, tone }) => (
          <p key={id} class={`notice ${tone}`}>
            {text}
          </p>
        ))}
      </div>
      <div class="unseen-text" role="log" aria-label="진행 상황">
        {spoken.value.map(({ id, text }) => (
          <p key={id}>{text}</p>
        ))}
      </div>
    </section>
  );
}
