// Asking before something that cannot be undone.
import { signal } from '@preact/signals';
import { path } from './route.ts';

interface Question {
  title: string;
  text: string;
  /** The label of the button that goes ahead. */
  yes: string;
}

export const question = signal<(Question & { answer: (isYes: boolean) => void }) | null>(null);

path.subscribe(() => question.peek()?.answer(false));

export function ask(asked: Question): Promise<boolean> {
  question.peek()?.answer(false);
  return new Promise((resolve) => {
    const answer = (isYes: boolean): void => {
      question.value = null;
      resolve(isYes);
    };
    question.value = { ...asked, answer };
  });
}
