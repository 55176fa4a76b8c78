// Who is signed in.
import { signal } from '@preact/signals';
import type { User } from '@supabase/supabase-js';
import { tell } from '../page/notices.ts';
import { redirect } from '../page/route.ts';
import { remembered } from '../page/stored.ts';
import { hasStoredPlayer, hasStoredSession, madang, supabase } from './connection.ts';

/** What Auth put in the address, if the visitor came by a link in an e-mail. */
const link = new URLSearchParams(location.hash.slice(1));
const hadPlayer = hasStoredPlayer();

/** Null while Auth cannot be reached, even for someone who is signed in. */
export const user = signal<User | null>(null);
/** A stored session counts even if it cannot be refreshed just now: the gate would replace it. */
export const isSignedIn = signal(hasStoredSession() || link.has('access_token'));
/** From a guest's sign-in until their name has been accepted. */
export const isEntering = remembered('entering', false);
/** Whether the gate has been sent in this tab, since the last reload. */
export const hasTriedGate = signal(false);

// The name may have been accepted though its answer never came.
madang.subscribe(() => madang.getState().player?.name && (isEntering.value = false));

supabase.auth.onAuthStateChange((_event, session) => {
  user.value = session?.user ?? null;
  isSignedIn.value = session !== null || hasStoredSession();
});

/** Where the links in Auth's e-mails should lead. */
export function pageAddress(): string {
  return location.origin + location.pathname;
}

export async function takeEmailLink(): Promise<void> {
  if (!link.has('access_token') && !link.has('error_code')) return;
  const { error } = await supabase.auth.initialize();
  redirect('account');
  if (error || link.has('error_code')) return tell('이미 썼거나 기한이 지난 링크입니다.');
  if (hadPlayer) {
    const owner = (await supabase.auth.getUser(link.get('access_token') ?? '')).data.user;
    // The stored user does not know yet that their address is confirmed.
    const player = (await supabase.auth.refreshSession()).data.user;
    if (owner?.id !== player?.id)
      return tell('다른 계정의 링크입니다. 로그아웃한 뒤 새 링크를 받으세요.');
  }
  isEntering.value = false;
  if (link.get('type') === 'recovery')
    tell('아래 이메일이 맞는지 보고 새 비밀번호를 정하세요.', 'news');
}
