// The first screen: one click signs a guest in and makes their character.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ChosenStats } from '../src/index.ts';
import { act, state, supabase, tell } from './game.ts';
import { Landscape } from './landscape.tsx';
import { ignoreComposingEnter } from './parts.tsx';

/** The stats include the bonuses of a human and of the preset, as the server expects. */
const CALLINGS = [
  { preset: 'warrior', icon: '⚔️', name: '무사', gift: '힘과 맷집', stats: { str: 18, con: 15 } },
  {
    preset: 'mage',
    icon: '🔮',
    name: '도사',
    gift: '주문과 지혜',
    stats: { int: 19, wis: 12, con: 12 },
  },
  {
    preset: 'thief',
    icon: '🗡️',
    name: '자객',
    gift: '날랜 몸과 운',
    stats: { str: 12, dex: 17, lck: 13, cha: 13 },
  },
] as const;
const PLAIN: ChosenStats = { str: 10, dex: 10, con: 10, int: 10, wis: 10, cha: 12, lck: 10 };

function randomName(): string {
  const pick = (words: string[]): string => words[Math.floor(Math.random() * words.length)] ?? '';
  const number = 100 + Math.floor(Math.random() * 900);
  return (
    pick(['날쌘', '푸른', '졸린', '씩씩한', '느긋한', '배고픈']) +
    pick(['까치', '수달', '도깨비', '두루미', '삽살개']) +
    number
  );
}

/** With a made-up address, since the local Auth has no anonymous sign-in. */
function signUpGuest() {
  const secret = (): string => crypto.getRandomValues(new Uint32Array(4)).join('');
  return supabase.auth.signUp({ email: `guest-${secret()}@example.com`, password: secret() });
}

export function Gate(): JSX.Element {
  const [name, setName] = useState(randomName);
  const [calling, setCalling] = useState<(typeof CALLINGS)[number]>(CALLINGS[0]);
  const [isBusy, setBusy] = useState(false);

  const enter = async (): Promise<void> => {
    // After a refused name the guest exists already.
    const { error } = state.value.player ? { error: null } : await signUpGuest();
    if (error) return tell(`손님 계정을 만들지 못했습니다: ${error.message}`);
    const { preset, stats } = calling;
    await act('character', {
      action: 'create',
      character: {
        name,
        gender: 'female',
        race: 'human',
        bodyType: 0,
        preset,
        stats: { ...PLAIN, ...stats },
      },
    });
  };
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    if (isBusy) return;
    setBusy(true);
    void enter().finally(() => setBusy(false));
  };

  return (
    <main class="gate">
      <Landscape mapId="starting_village" period="dusk" weather="sunny" />
      <form onSubmit={onSubmit}>
        <h1>마당</h1>
        <p>숲으로 떠나고, 말꼬리를 잇고, 번개를 부르는 곳</p>
        <div class="callings">
          {CALLINGS.map((it) => (
            <button type="button" aria-pressed={it === calling} onClick={() => setCalling(it)}>
              <span class="icon">{it.icon}</span>
              <b>{it.name}</b>
              <small>{it.gift}</small>
            </button>
          ))}
        </div>
        <input
          aria-label="이름"
          value={name}
          maxLength={12}
          required
          onInput={(event) => setName(event.currentTarget.value)}
          onKeyDown={ignoreComposingEnter}
        />
        <button class="primary" disabled={isBusy}>
          손님으로 시작하기
        </button>
        <small>탭마다 다른 손님이 됩니다. 탭을 하나 더 열면 결투 상대가 생깁니다.</small>
      </form>
    </main>
  );
}
