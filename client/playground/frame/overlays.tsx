// What lies over any screen.
import type { JSX } from 'preact';
import { question } from '../page/question.ts';
import { Dialog, openDialogs } from '../parts/dialog.tsx';
import { Alerts } from './alerts.tsx';

function Question(): JSX.Element | null {
  if (!question.value) return null;
  const { title, text, yes, answer } = question.value;
  return (
    <Dialog title={title} onClose={() => answer(false)}>
      <p>{text}</p>
      <div class="buttons">
        <button onClick={() => answer(false)}>취소</button>
        <button class="primary" onClick={() => answer(true)}>
          {yes}
        </button>
      </div>
    </Dialog>
  );
}

export function Overlays(): JSX.Element {
  return (
    <>
      <Question />
      {openDialogs.value.length === 0 && <Alerts />}
    </>
  );
}
