'use client';
import { useCommand, useGame } from 'madang/react';
import { type ReactElement, useActionState } from 'react';
import { supabase } from '@/lib/madang';

const WARRIOR = {
  gender: 'male',
  race: 'human',
  bodyType: 0,
  preset: 'warrior',
  stats: { str: 20, dex: 10, con: 13, int: 10, wis: 10, cha: 12, lck: 10 },
} as const;

/** Returns what to tell the player. The provider notices the new session by itself. */
async function enter(_earlier: string, form: FormData): Promise<string> {
  const account = { email: String(form.get('email')), password: String(form.get('password')) };
  const isNew = form.get('intent') === 'sign-up';
  const { data, error } = await (isNew
    ? supabase.auth.signUp(account)
    : supabase.auth.signInWithPassword(account));
  return error?.message ?? (data.session ? '' : '메일함에서 가입을 확인해주세요');
}

function SignIn(): ReactElement {
  const [message, submit, isPending] = useActionState(enter, '');
  return (
    <form action={submit}>
      <label>
        이메일 <input name="email" type="email" autoComplete="username" required />
      </label>
      <label>
        비밀번호 <input name="password" type="password" autoComplete="current-password" required />
      </label>
      <button name="intent" value="sign-in" disabled={isPending}>
        로그인
      </button>
      <button name="intent" value="sign-up" disabled={isPending}>
        가입
      </button>
      <output>{message}</output>
    </form>
  );
}

function CreateCharacter(): ReactElement {
  const { run, isPending, error } = useCommand('character');
  const create = (form: FormData): void =>
    void run({ action: 'create', character: { ...WARRIOR, name: String(form.get('name')) } });
  return (
    <form action={create}>
      <label>
        이름 <input name="name" maxLength={12} aria-invalid={error !== null} required />
      </label>
      <button disabled={isPending}>만들기</button>
      <output>{error?.message}</output>
    </form>
  );
}

export function Entrance(): ReactElement | null {
  const player = useGame('player');
  if (!player) return <SignIn />;
  return player.character ? null : <CreateCharacter />;
}
