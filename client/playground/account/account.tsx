// The account, the block list and the page's own settings.
import type { Signal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Player } from '../../src/index.ts';
import { showsInspector } from '../frame/inspector.tsx';
import { tell } from '../page/notices.ts';
import { isMuted } from '../page/sound.ts';
import { playerSlot } from '../page/stored.ts';
import { Form } from '../parts/form.tsx';
import { Blocks } from '../people/blocks.tsx';
import { supabase } from '../server/connection.ts';
import { wordingOfAuth } from '../server/failures.ts';
import { pageAddress, user } from '../server/session.ts';
import { EmailField, PasswordField } from './credentials.tsx';
import { useOwnName } from './name.tsx';
import { SignOut } from './sign-out.tsx';

/** Auth takes a guest's password only together with an address. */
async function register({ email, password }: Record<string, string>): Promise<string | void> {
  const update = (changes: { email?: string; password?: string }) =>
    supabase.auth.updateUser(changes, { emailRedirectTo: pageAddress() });
  let { error } = await update({ email, password });
  // A guest who asks for the link again has set this password already.
  if (error?.code === 'same_password') ({ error } = await update({ email }));
  if (error) return wordingOfAuth(error);
}

async function changePassword({ password }: Record<string, string>): Promise<string | void> {
  const { error } = await supabase.auth.updateUser({ password });
  if (error) return wordingOfAuth(error);
  tell('비밀번호를 바꿨습니다.', 'news');
}

function Guest({ unconfirmed }: { unconfirmed: string | undefined }): JSX.Element {
  // The link may be opened in another browser, of which this one hears nothing.
  useEffect(() => {
    if (!unconfirmed) return;
    const look = (): void => void supabase.auth.refreshSession();
    look();
    addEventListener('focus', look);
    return () => removeEventListener('focus', look);
  }, [unconfirmed]);
  return (
    <Form send={register}>
      <p role="status">
        {unconfirmed
          ? `${unconfirmed} 주소로 확인 메일을 보냈습니다. 그 안의 링크를 누르면 등록이 끝납니다. 메일이 오지 않았다면 다시 보내세요.`
          : '손님의 기록은 이 브라우저에서만 열립니다. 이메일을 등록하면 어느 기기에서든 이어 할 수 있습니다.'}
      </p>
      <EmailField />
      <PasswordField isNew />
      <button class="primary">{unconfirmed ? '다시 보내기' : '이메일 등록'}</button>
    </Form>
  );
}

function Switch({ name, setting }: { name: string; setting: Signal<boolean> }): JSX.Element {
  return (
    <label class="switch">
      <input
        type="checkbox"
        checked={setting.value}
        onChange={() => (setting.value = !setting.value)}
      />
      {name}
    </label>
  );
}

export function Account({ player }: { player: Player }): JSX.Element {
  const name = useOwnName(player);
  const email = user.value?.email;
  return (
    <section class="panel">
      <div class="scroll padded">
        <div class="narrow form">
          <h2 class="title">{name ? `${name} 님의 설정` : '설정'}</h2>
          <h3>계정</h3>
          {email ? (
            <Form send={changePassword}>
              <p role="status">{email} 주소로 등록되어 있습니다.</p>
              <PasswordField isNew />
              <button>비밀번호 바꾸기</button>
            </Form>
          ) : (
            <Guest unconfirmed={user.value?.new_email} />
          )}
          <SignOut />
          <h3>소리</h3>
          <Switch name="효과음 끄기" setting={isMuted} />
          <h3>차단한 사람</h3>
          <Blocks />
          <details>
            <summary>개발자 도구</summary>
            <Switch name="통신 기록 보기" setting={showsInspector} />
            <a href={`?player=${(Number(playerSlot) || 1) + 1}`} target="_blank" rel="noopener">
              새 탭에서 다른 플레이어로 열기
            </a>
          </details>
        </div>
      </div>
    </section>
  );
}
