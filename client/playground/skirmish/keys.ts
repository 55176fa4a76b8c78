// The keyboard in a skirmish. Keys go by position, since `key` is a jamo or `Process` under a Korean input method.
import { useEffect, useRef } from 'preact/hooks';
import type { CatalogSkirmishSkill, Position } from '../../src/index.ts';
import { isTyping } from '../page/focus.ts';
import { openDialogs } from '../parts/dialog.tsx';
import { catalog } from '../server/catalog.ts';

const HEADINGS: [codes: string[], x: number, y: number][] = [
  [['ArrowLeft', 'KeyA'], -1, 0],
  [['ArrowRight', 'KeyD'], 1, 0],
  [['ArrowUp', 'KeyW'], 0, -1],
  [['ArrowDown', 'KeyS'], 0, 1],
];

interface Handlers {
  onSkill: (skill: CatalogSkirmishSkill) => void;
  /** Whenever the held keys change. Both parts are 0 to stop. */
  onHeading: (heading: Position) => void;
  onEscape: () => void;
}

export function useSkirmishKeys(isOn: boolean, handlers: Handlers): void {
  const latest = useRef(handlers);
  latest.current = handlers;
  useEffect(() => {
    if (!isOn) return;
    const held = new Set<string>();
    const steer = (): void => {
      const heading = { x: 0, y: 0 };
      for (const [, x, y] of HEADINGS.filter(([codes]) => codes.some((code) => held.has(code)))) {
        heading.x += x;
        heading.y += y;
      }
      latest.current.onHeading(heading);
    };
    const onDown = (key: KeyboardEvent): void => {
      if (key.ctrlKey || key.metaKey || key.altKey || isTyping() || openDialogs.peek().length > 0)
        return;
      const isHeading = HEADINGS.some(([codes]) => codes.includes(key.code));
      if (isHeading) key.preventDefault();
      if (key.repeat) return;
      if (key.key === 'Escape') latest.current.onEscape();
      const skill =
        catalog.skirmishSkills[Number(/^(?:Digit|Numpad)(\d)$/.exec(key.code)?.[1]) - 1];
      if (skill) latest.current.onSkill(skill);
      if (!isHeading) return;
      held.add(key.code);
      steer();
    };
    const letGo = (): void => {
      if (held.size === 0) return;
      held.clear();
      steer();
    };

    const stopped = new AbortController();
    const options = { signal: stopped.signal };
    addEventListener('keydown', onDown, options);
    addEventListener('keyup', ({ code }) => held.delete(code) && steer(), options);
    addEventListener('blur', letGo, options);
    return () => stopped.abort();
  }, [isOn]);
}
