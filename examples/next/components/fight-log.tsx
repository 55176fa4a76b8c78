import type { ReactElement } from 'react';

export function FightLog({
  entries,
}: {
  entries: { no: number; message: string }[];
}): ReactElement {
  return (
    <div role="log">
      <ol>
        {entries.map(({ no, message }) => (
          <li key={no}>{message}</li>
        ))}
      </ol>
    </div>
  );
}
