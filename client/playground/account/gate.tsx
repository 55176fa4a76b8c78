// The first screen, for someone who has no player in this browser.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { tell } from '../page/notices.ts';
import { redirect, screen } from '../page/route.ts';
import { Form } from '../parts/form.tsx';
import { Landscape } from '../parts/landscape.tsx';
import { madang, supabase } from '../server/connection.ts';
import { wordingOf, wordingOfAuth } from '../server/failures.ts';
import { hasTriedGate, isEntering, isSignedIn } from '../server/session.ts';
import { Callings, characterOf, FIRST_BUILD, OwnBuild } from './build.tsx';
import { NameField, randomName } from './name.tsx';
import { SignIn } from './sign-in.tsx';

function Entrance(): JSX.Element {
  const [name, setName] = useState(randomName);
  const [build, setBuild] = useState(FIRST_BUILD);
  const isInvited = screen.value === 'join';

  const enter = async (_fields: unknown, game: string): Promise<string | void> => {
    hasTriedGate.value = isEntering.value = true;
    // After a refused name the guest exists already.
    const { error } = isSignedIn.value ? { error: null } : await supabase.auth.signInAnonymously();
    if (error) return wordingOfAuth(error);
    const options = { untilSettled: true };
    const named = await (game === 'word'
      ? madang.call('social', { action: 'set-nickname', nickname: name }, options)
      : madang.call(
          'character',
          { action: 'create', character: characterOf(name, build) },
          options,
        ));
    // An earlier try may have got through without its answer.
    if (!named.success && !['already_named', 'character_exists'].includes(named.code))
      return wordingOf(named);
    if (!named.success) tell('앞서 정한 이름으로 들어갑니다.', 'news');
    if (!isInvited) redirect(game);
    isEntering.value = false;
  };

  return (
    <Form send={enter}>
      <p>
        {isInvited
          ? '끝말잇기 방에 초대받았습니다. 이름만 정하면 됩니다.'
          : '숲으로 떠나고, 말꼬리를 잇고, 번개를 부르는 곳'}
      </p>
      <NameField name={name} onName={setName} />
      {isInvited ? (
        <button class="primary" value="word">
          방에 들어가기
        </button>
      ) : (
        <>
          <Callings build={build} onBuild={setBuild} />
          <OwnBuild build={build} onBuild={setBuild} />
          <div class="buttons even">
            <button class="primary" value="adventure">
              모험 시작하기
            </button>
            <button value="word">끝말잇기만 하기</button>
          </div>
        </>
      )}
    </Form>
  );
}

export function Gate(): JSX.Element {
  // An invitation must outlast the sign-in, so it stays in the address.
  const [signsInHere, signInHere] = useState(false);
  const isInvited = screen.value === 'join';
  const isSigningIn = isInvited ? signsInHere : screen.value === 'sign-in';
  const other = isSigningIn ? '처음이라면 손님으로 시작하기' : '이미 계정이 있다면 로그인';
  return (
    <main class="gate">
      <Landscape mapId="starting_village" period="dusk" weather="sunny" />
      <div class="card">
        <h1>마당</h1>
        {isSigningIn ? <SignIn /> : <Entrance />}
        {isInvited ? (
          <button class="as-link" onClick={() => signInHere(!signsInHere)}>
            {other}
          </button>
        ) : (
          <a href={isSigningIn ? '#/' : '#/sign-in'}>{other}</a>
        )}
      </div>
    </main>
  );
}
