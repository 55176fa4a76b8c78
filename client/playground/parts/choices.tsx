// Choosing one of a few: a screen, an option or a number.
import type { ComponentChildren, JSX } from 'preact';
import { useId } from 'preact/hooks';
import { path } from '../page/route.ts';

interface TabsProps {
  label: string;
  /** Each name by its address. */
  tabs: Record<string, string>;
  /** Default: the page's address. */
  current?: string;
}

export function Tabs({ label, tabs, current = path.value }: TabsProps): JSX.Element {
  return (
    <nav class="tabs" aria-label={label}>
      {Object.entries(tabs).map(([to, name]) => (
        <a key={to} href={`#/${to}`} aria-current={to === current ? 'page' : undefined}>
          {name}
        </a>
      ))}
    </nav>
  );
}

interface OptionsProps<Value> {
  label: string;
  class?: string;
  options: [value: Value, face: ComponentChildren][];
  value: Value | undefined;
  onChoose: (value: Value) => void;
}

export function Options<Value>(props: OptionsProps<Value>): JSX.Element {
  const name = useId();
  return (
    <div class={`options ${props.class ?? ''}`} role="radiogroup" aria-label={props.label}>
      {props.options.map(([value, face]) => (
        <label>
          <input
            type="radio"
            name={name}
            checked={value === props.value}
            onChange={() => props.onChoose(value)}
          />
          {face}
        </label>
      ))}
    </div>
  );
}

interface StepperProps {
  label: string;
  value: number;
  min: number;
  max: number;
  onChange: (value: number) => void;
}

export function Stepper({ label, value, min, max, onChange }: StepperProps): JSX.Element {
  const within = (wanted: number): number =>
    Math.min(max, Math.max(min, Math.trunc(wanted) || min));
  const step = (by: number, name: string, sign: string): JSX.Element => (
    <button
      type="button"
      data-repeats
      aria-label={`${label} ${name}`}
      aria-disabled={within(value + by) === value}
      onClick={() => onChange(within(value + by))}
    >
      {sign}
    </button>
  );
  return (
    <span class="stepper">
      {step(-1, '줄이기', '−')}
      <input
        type="number"
        inputMode="numeric"
        aria-label={label}
        {...{ min, max, value }}
        // A half-typed number may be out of range, so it is put right only when the field is left.
        onInput={({ currentTarget: { valueAsNumber: typed } }) =>
          typed === within(typed) && onChange(typed)
        }
        onBlur={({ currentTarget: field }) => {
          field.valueAsNumber = within(field.valueAsNumber);
          onChange(field.valueAsNumber);
        }}
      />
      {step(1, '늘리기', '+')}
    </span>
  );
}

/** `Object.entries` for a table whose keys are all of one type. */
export function entriesOf<Key extends string, Value>(
  table: Partial<Record<Key, Value>>,
): [Key, Value][] {
  return Object.entries(table) as [Key, Value][];
}
