import type { JSX } from 'preact';
import { tell } from '../page/notices.ts';
import { Form } from '../parts/form.tsx';
import { supabase } from '../server/connection.ts';
import { wordingOfAuth } from '../server/failures.ts';
import { isEntering, pageAddress } from '../server/session.ts';
import { EmailField, PasswordField } from './credentials.tsx';

async function signIn(email: string, password: string): Promise<string | void> {
  if (!password) return '비밀번호를 적어 주세요.';
  const { error } = await supabase.auth.signInWithPassword({ email, password });
  if (error) return wordingOfAuth(error);
  isEntering.value = false;
}

async function sendResetLink(email: string): Promise<string | void> {
  const { error } = await supabase.auth.resetPasswordForEmail(email, { redirectTo: pageAddress() });
  if (error) return wordingOfAuth(error);
  tell('그 주소의 계정이 있다면, 비밀번호를 새로 정하는 링크를 보냈습니다.', 'news');
}

export function SignIn(): JSX.Element {
  return (
    <Form
      send={({ email = '', password = '' }, button) =>
        button === 'reset' ? sendResetLink(email) : signIn(email, password)
      }
    >
      <EmailField />
      <PasswordField />
      <button class="primary">로그인</button>
      <button value="reset">비밀번호를 잊었어요</button>
    </Form>
  );
}
