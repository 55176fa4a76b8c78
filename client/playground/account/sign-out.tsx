import type { JSX } from 'preact';
import { tell } from '../page/notices.ts';
import { ask } from '../page/question.ts';
import { redirect } from '../page/route.ts';
import { whisperTo } from '../people/whispers.ts';
import { supabase } from '../server/connection.ts';
import { wordingOfAuth } from '../server/failures.ts';
import { isSignedIn, user } from '../server/session.ts';

async function signOut(): Promise<void> {
  const text = user.value?.email
    ? '이메일과 비밀번호로 언제든 돌아올 수 있습니다. 하던 게임의 시계는 멈추지 않습니다.'
    : '이메일을 등록하지 않은 손님입니다. 로그아웃하면 이 이름과 기록을 영영 되찾을 수 없습니다.';
  if (!(await ask({ title: '로그아웃할까요?', text, yes: '로그아웃' }))) return;
  // Their other devices stay signed in.
  const { error } = await supabase.auth.signOut({ scope: 'local' });
  if (error && isSignedIn.value) return tell(wordingOfAuth(error));
  whisperTo.value = null;
  // Nothing of this player stays in the tab for the next.
  redirect('');
  location.reload();
}

export function SignOut(): JSX.Element {
  return <button onClick={signOut}>로그아웃</button>;
}
