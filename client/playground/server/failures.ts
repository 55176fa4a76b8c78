// What the page says when something is refused.
import type { AuthError } from '@supabase/supabase-js';
import type { Failed } from '../../src/index.ts';

/**
 * The server calls stamina 피로도, as the existing client does, though it is full when rested. It calls the
 * skirmish's pool 마나, which to a player is what a 마나 물약 restores.
 */
export function wordingOf({ message }: Failed): string {
  return message.replace('피로도가', '기력이').replace('마나가', '영력이');
}

const TOO_MANY = '요청이 너무 많습니다. 잠시 뒤에 다시 해 주세요.';
const CLOSED = '지금은 새 손님을 받지 않습니다.';
const BAD_ADDRESS = '쓸 수 없는 이메일 주소입니다.';
const AUTH_FAILURES: Record<string, string> = {
  anonymous_provider_disabled: `${CLOSED} (운영자: 익명 로그인이 꺼져 있습니다)`,
  captcha_failed: `${CLOSED} (운영자: 이 페이지는 CAPTCHA를 쓸 수 없습니다)`,
  signup_disabled: CLOSED,
  email_address_invalid: BAD_ADDRESS,
  validation_failed: '이메일이나 비밀번호의 형식이 맞지 않습니다.',
  email_address_not_authorized:
    '이 주소로는 메일을 보낼 수 없습니다. (운영자: SMTP 설정이 필요합니다)',
  email_exists: '이미 다른 계정이 쓰는 이메일입니다.',
  email_not_confirmed: '메일함에서 확인 링크를 먼저 눌러 주세요.',
  email_provider_disabled: '지금은 이메일 로그인을 쓸 수 없습니다.',
  invalid_credentials: '이메일이나 비밀번호가 맞지 않습니다.',
  over_email_send_rate_limit: TOO_MANY,
  over_request_rate_limit: TOO_MANY,
  same_password: '지금 쓰는 것과 다른 비밀번호를 정해 주세요.',
  user_banned: '이용이 정지된 계정입니다.',
  weak_password: '비밀번호가 너무 짧거나 쉽습니다.',
};

export function wordingOfAuth({ name, status, code = '', message }: AuthError): string {
  if (name === 'AuthRetryableFetchError') return '서버에 연결할 수 없습니다. 다시 해 주세요.';
  return AUTH_FAILURES[code] ?? (status === 429 ? TOO_MANY : `처리하지 못했습니다: ${message}`);
}
