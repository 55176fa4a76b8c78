import type { JSX } from 'preact';

interface MeterProps {
  kind: 'hp' | 'mp' | 'stamina' | 'exp';
  label: string;
  value: number;
  max: number;
  /** The most that can be recovered. What lies beyond it is hatched. */
  cap?: number;
}

export function Meter({ kind, label, value, max, cap = max }: MeterProps): JSX.Element {
  const share = (part: number): string =>
    `${Math.min(100, Math.max(0, (100 * part) / (max || 1)))}%`;
  const isCapped = cap < max;
  return (
    <div
      class={`meter ${kind}`}
      role="meter"
      aria-label={label}
      aria-valuemin={0}
      aria-valuenow={value}
      aria-valuemax={max}
      aria-valuetext={`${value} / ${max}${isCapped ? `, 부상으로 ${cap}까지만 회복` : ''}`}
    >
      <i style={{ width: share(value) }} />
      {isCapped && <u style={{ width: share(max - cap) }} />}
      <span>{label}</span>
      <span>
        {value}
        <span class="of"> / {isCapped ? `${cap}🩹` : max}</span>
      </span>
    </div>
  );
}
