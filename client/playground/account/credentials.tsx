// The two fields that sign-in and the account's forms share.
import type { JSX } from 'preact';

export function EmailField(): JSX.Element {
  return (
    <label class="field">
      이메일
      <input name="email" type="email" autocomplete="email" required />
    </label>
  );
}

/** An old password is not required, since someone who has forgotten theirs sends the form without it. */
export function PasswordField({ isNew }: { isNew?: boolean }): JSX.Element {
  return (
    <label class="field">
      {isNew ? '새 비밀번호' : '비밀번호'}
      <input
        name="password"
        type="password"
        autocomplete={isNew ? 'new-password' : 'current-password'}
        required={isNew}
      />
    </label>
  );
}
