import type { ComponentChildren, JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';

interface FormProps {
  class?: string;
  /** Gets the fields by name, and the pressed button's `value`. Returns why it did not work, if it did not. */
  send: (fields: Record<string, string>, button: string) => Promise<string | void>;
  children: ComponentChildren;
}

/** Is sent once at a time, keeps what was typed, and shows why it was refused. */
export function Form({ send, children, ...rest }: FormProps): JSX.Element {
  const isSending = useRef(false);
  const [status, setStatus] = useState<{ isBusy?: boolean; refusal?: string | void }>({});
  const onSubmit = async (event: SubmitEvent): Promise<void> => {
    event.preventDefault();
    if (isSending.current) return;
    const entries = [...new FormData(event.currentTarget as HTMLFormElement)];
    const fields = Object.fromEntries(entries.map(([name, value]) => [name, String(value)]));
    isSending.current = true;
    setStatus({ isBusy: true });
    const refusal = await send(fields, (event.submitter as HTMLButtonElement | null)?.value ?? '');
    isSending.current = false;
    setStatus({ refusal });
  };
  return (
    <form class={`form ${rest.class ?? ''}`} aria-busy={status.isBusy} onSubmit={onSubmit}>
      {children}
      {status.refusal && (
        <p
          class="trouble"
          role="alert"
          ref={(shown) => shown?.scrollIntoView({ block: 'nearest' })}
        >
          {status.refusal}
        </p>
      )}
    </form>
  );
}
