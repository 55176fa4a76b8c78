// Short messages: on the screen for a moment, or to a screen reader alone.
import { type Signal, signal } from '@preact/signals';

const SHOWN_MS = 4500;

interface Notice {
  id: number;
  text: string;
  tone: 'refusal' | 'news';
}

export const notices = signal<Notice[]>([]);
export const spoken = signal<Notice[]>([]);
let count = 0;

function showBriefly(list: Signal<Notice[]>, notice: Notice, most: number): void {
  list.value = [...list.peek().filter(({ text }) => text !== notice.text), notice].slice(-most);
  setTimeout(() => (list.value = list.peek().filter((other) => other !== notice)), SHOWN_MS);
}

export function speak(text: string): void {
  showBriefly(spoken, { id: ++count, text, tone: 'news' }, 10);
}

export function tell(text: string, tone: Notice['tone'] = 'refusal'): void {
  showBriefly(notices, { id: ++count, text, tone }, 1);
}
