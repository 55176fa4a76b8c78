import { useCallback, useRef, useState } from 'react';
import type { Madang } from '../madang.ts';
import type { Body, CallOptions, Exact, Failed, FunctionName, Result } from '../types.ts';
import { useProvided } from './provider.ts';

export interface CommandStatus {
  /** Until the outcome of every command sent through this hook is known, which an outage puts off. */
  isPending: boolean;
  /** The latest command's failure, until the next is sent. */
  error: Failed | null;
}

export interface CommandControls<Name extends FunctionName> extends CommandStatus {
  /** Never throws, and never changes. */
  run: <Sent extends Body<Name>>(
    body: Exact<Sent, Body<Name>>,
    options?: CallOptions,
  ) => Promise<Result<Name, Sent>>;
}

interface Tracker {
  status: CommandStatus;
  track: <Outcome extends { success: true } | Failed>(sent: Promise<Outcome>) => Promise<Outcome>;
  /** `madang.call`, tracked until it is settled. */
  call: Madang['call'];
}

export function useTracker(): Tracker {
  const { madang, onError } = useProvided();
  const [unanswered, setUnanswered] = useState(0);
  const [error, setError] = useState<Failed | null>(null);
  const latest = useRef<unknown>(null);

  const track: Tracker['track'] = useCallback(
    async (sent) => {
      latest.current = sent;
      setError(null);
      setUnanswered((count) => count + 1);
      const outcome = await sent.finally(() => setUnanswered((count) => count - 1));
      const answer: { success: true } | Failed = outcome;
      // The player asked for these two themselves.
      if (!answer.success && answer.code !== 'replaced' && answer.code !== 'aborted') {
        if (latest.current === sent) setError(answer);
        onError(answer);
      }
      return outcome;
    },
    [onError],
  );

  const call: Tracker['call'] = useCallback(
    (name, body, options) => track(madang.call(name, body, { untilSettled: true, ...options })),
    [madang, track],
  );
  return { status: { isPending: unanswered > 0, error }, track, call };
}

export function useCommand<Name extends FunctionName>(name: Name): CommandControls<Name> {
  const { status, call } = useTracker();
  const run: CommandControls<Name>['run'] = useCallback(
    (body, options) => call(name, body, options),
    [call, name],
  );
  return { ...status, run };
}
