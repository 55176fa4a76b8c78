// A few synthesised notes, so that there is no file to load.
import { remembered } from './stored.ts';

const VOLUME = 0.07;

/** Each is a waveform, the seconds of one note, and the notes in hertz. */
const TUNES = {
  hit: ['square', 0.05, [220, 150]],
  hurt: ['sawtooth', 0.08, [130, 90]],
  word: ['triangle', 0.08, [523, 784]],
  refused: ['square', 0.09, [147, 139]],
  turn: ['sine', 0.11, [659, 880]],
  tick: ['sine', 0.05, [1047]],
  win: ['triangle', 0.13, [392, 440, 523, 659, 784]],
  lose: ['triangle', 0.2, [330, 294, 220]],
} satisfies Record<string, [OscillatorType, number, number[]]>;

export const isMuted = remembered('muted', false);

let audio: AudioContext | undefined;

// A browser lets a page make sound only from a gesture on.
for (const type of ['click', 'keydown']) {
  addEventListener(type, () => {
    if (!isMuted.peek()) void (audio ??= new AudioContext()).resume();
  });
}

export function play(tune: keyof typeof TUNES): void {
  if (audio?.state !== 'running' || isMuted.peek()) return;
  const [type, seconds, notes] = TUNES[tune];
  for (const [index, frequency] of notes.entries()) {
    const start = audio.currentTime + index * seconds;
    const end = start + 2 * seconds;
    const [note, loudness] = [new OscillatorNode(audio, { type, frequency }), new GainNode(audio)];
    loudness.gain.setValueAtTime(VOLUME, start).exponentialRampToValueAtTime(0.001, end);
    note.connect(loudness).connect(audio.destination);
    note.start(start);
    note.stop(end);
  }
}
