import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { speak } from '../page/notices.ts';
import { play } from '../page/sound.ts';

const PETALS = Array.from({ length: 14 }, (_, index) => index);

interface VerdictProps {
  title: string;
  mood: 'win' | 'lose' | 'neither';
  /** What a screen reader hears after the title. */
  summary: string;
}

/** How a game ended, to be seen, heard and read out. */
export function Verdict({ title, mood, summary }: VerdictProps): JSX.Element {
  useEffect(() => {
    speak(`${title}. ${summary}`);
    if (mood !== 'neither') play(mood);
  }, []);
  return (
    <h3 class={`verdict ${mood}`}>
      {title}
      {mood === 'win' && PETALS.map((index) => <i style={{ '--petal': index }} />)}
    </h3>
  );
}
