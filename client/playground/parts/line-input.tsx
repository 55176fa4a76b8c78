// A line that is typed and sent. What was typed stays until the server has taken it.
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { isTyping } from '../page/focus.ts';
import { readStored, writeStored } from '../page/stored.ts';

/** Under a Korean input method one Enter may arrive twice: once to finish the syllable, then as itself. */
const ONE_ENTER_MS = 300;

interface LineProps {
  /** Under which the unsent text is remembered. */
  draft: string;
  label: string;
  placeholder: string;
  button: string;
  maxLength: number;
  /** Each new value takes the focus, unless the player is typing elsewhere. */
  focusKey?: unknown;
  /** False lets the player type ahead, but not send. */
  isOpen?: boolean;
  /** Typing then replaces a refused or leftover text, which is quicker than deleting it. */
  selectsRefused?: boolean;
  isMainControl?: boolean;
  /** Returns whether it was taken. */
  onLine: (text: string) => Promise<boolean>;
  /** Shown before the field. */
  children?: ComponentChildren;
}

export function LineInput(props: LineProps): JSX.Element {
  const { label, placeholder, button, maxLength, focusKey, isOpen = true } = props;
  const draft = `draft:${props.draft}`;
  const input = useRef<HTMLInputElement>(null);
  const isSending = useRef(false);
  const [isShownSending, showSending] = useState(false);

  useLayoutEffect(() => {
    const field = input.current!;
    field.value = String(readStored(draft) ?? '');
    if (props.selectsRefused) field.setSelectionRange(0, field.value.length);
  }, [draft]);
  useEffect(() => {
    if (focusKey && !isTyping()) input.current?.focus();
  }, [focusKey]);

  const send = async (field: HTMLInputElement, isComposing: boolean): Promise<void> => {
    const typed = field.value;
    if (!typed.trim() || !isOpen || isSending.current) return;
    isSending.current = true;
    showSending(true);
    // Changing the field while its last syllable is being composed would bring that syllable back.
    const composed = new Promise((resolve) => setTimeout(resolve, isComposing ? ONE_ENTER_MS : 0));
    const [isTaken] = await Promise.all([props.onLine(typed.trim()), composed]);
    if (isTaken && field.value.startsWith(typed)) {
      field.value = field.value.slice(typed.length);
      writeStored(draft, field.value);
    } else if (!isTaken && props.selectsRefused && field.value === typed) {
      field.setSelectionRange(0, typed.length);
    }
    isSending.current = false;
    showSending(false);
  };
  const onKeyDown = (key: KeyboardEvent): void => {
    // Some input methods send no second Enter, so the first must count. Its `key` may be `Process`.
    const isEnter = key.key === 'Enter' || key.code === 'Enter' || key.code === 'NumpadEnter';
    if (isEnter && key.isComposing) void send(input.current!, true);
  };
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    void send(input.current!, false);
  };

  return (
    <form class="line" onSubmit={onSubmit}>
      {props.children}
      <input
        ref={input}
        aria-label={label}
        placeholder={placeholder}
        maxLength={maxLength}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        enterkeyhint="send"
        data-main-control={props.isMainControl || undefined}
        onInput={({ currentTarget }) => writeStored(draft, currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      {/* Pressing it leaves the focus in the field, so a phone's keyboard stays open. */}
      <button
        class="primary"
        aria-disabled={!isOpen || isShownSending}
        onMouseDown={(press) => press.preventDefault()}
      >
        {button}
      </button>
    </form>
  );
}
