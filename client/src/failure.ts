// The failures that the package itself reports, and the helper for code that would rather throw.
import type { Failed } from './types.ts';

const MESSAGES = {
  unauthorized: '로그인이 필요합니다',
  unreachable: '서버에 연결할 수 없습니다. 잠시 후 다시 시도해주세요',
  aborted: '요청을 취소했습니다',
  expired: '때가 지나 요청을 보내지 않았습니다',
  replaced: '새 이동으로 바꿨습니다',
  outcome_unknown: '요청이 처리되었는지 확인할 수 없습니다',
};

/** It must not ask the player to try again: the first try may have worked. */
export const STILL_PENDING = '연결이 끊겼습니다. 다시 연결되면 결과를 알려드립니다';

/** Like a refusal, the first two say for certain that nothing changed. An app may send again after a status of 0. */
const STATUSES: Partial<Record<keyof typeof MESSAGES, number>> = {
  expired: 200,
  replaced: 200,
  unauthorized: 401,
};

export function failed(code: keyof typeof MESSAGES, status = STATUSES[code] ?? 0): Failed {
  return { success: false, code, message: MESSAGES[code], status };
}

/** Whether the request or its reply was lost on the way, so that the same request may work later. */
export function isLost({ code, status }: Failed): boolean {
  return status >= 502 || (code === 'unreachable' && (status === 0 || status >= 500));
}

/** Throws a failure as an `Error` with its Korean message. The failure is the error's `cause`. */
export async function must<Reply extends { success: true }>(
  call: Promise<Reply | Failed>,
): Promise<Reply> {
  const result = await call;
  if (!result.success) throw new Error(result.message, { cause: result });
  return result;
}
