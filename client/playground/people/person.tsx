// What can be done about another player, from their name wherever it stands.
import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import type { NamedPlayer, Player, ReportReason } from '../../src/index.ts';
import { useChat, useCommand, useDuel, useGame } from '../../src/react/index.ts';
import { whisperCharges } from '../names.ts';
import { tell } from '../page/notices.ts';
import { go, path } from '../page/route.ts';
import { isWide } from '../page/viewport.ts';
import { Action } from '../parts/action.tsx';
import { entriesOf } from '../parts/choices.tsx';
import { Dialog } from '../parts/dialog.tsx';
import { Form } from '../parts/form.tsx';
import { catalog } from '../server/catalog.ts';
import { madang } from '../server/connection.ts';
import { wordingOf } from '../server/failures.ts';
import { whispersBegun, whisperTo } from './whispers.ts';

const REASONS: Record<ReportReason, string> = {
  chat: '욕설이나 도배',
  name: '부적절한 이름',
  cheating: '부정행위',
  griefing: '게임 방해',
  other: '그 밖의 일',
};

/** By the accused's id. A game that starts closes the dialog. */
const unsentNotes = new Map<string, string>();
const chosen = signal<NamedPlayer | null>(null);
const close = (): void => void (chosen.value = null);
path.subscribe(close);

/** A name that opens the dialog, unless it is the player's own or a computer's. */
export function Name({
  id,
  name,
  isComputer,
}: NamedPlayer & { isComputer?: boolean }): JSX.Element {
  const isOwn = useGame('player')?.id === id;
  if (isOwn || isComputer) return <bdi class={isOwn ? 'name own' : 'name'}>{name}</bdi>;
  return (
    <button class="name" aria-haspopup="dialog" onClick={() => (chosen.value = { id, name })}>
      <bdi>{name}</bdi>
    </button>
  );
}

function Report({ playerId }: { playerId: string }): JSX.Element {
  const report = async ({ reason, note }: Record<string, string>): Promise<string | void> => {
    const filed = await madang.call('social', {
      action: 'report',
      playerId,
      reason: reason as ReportReason,
      note: note || null,
    });
    if (!filed.success) return wordingOf(filed);
    unsentNotes.delete(playerId);
    close();
    tell('신고를 접수했습니다.', 'news');
  };
  return (
    <details>
      <summary>신고하기</summary>
      <Form send={report}>
        <label class="field">
          까닭
          <select name="reason">
            {entriesOf(REASONS).map(([reason, name]) => (
              <option value={reason}>{name}</option>
            ))}
          </select>
        </label>
        <label class="field">
          덧붙일 말
          <textarea
            name="note"
            maxLength={500}
            rows={2}
            defaultValue={unsentNotes.get(playerId)}
            onInput={({ currentTarget }) => unsentNotes.set(playerId, currentTarget.value)}
          />
        </label>
        <small>최근 대화와 함께한 게임이 운영자에게 같이 전해집니다.</small>
        <button class="primary">신고 보내기</button>
      </Form>
    </details>
  );
}

function Dealings({ player, other }: { player: Player; other: NamedPlayer }): JSX.Element {
  const isHere = useChat().visitors.some(({ userId }) => userId === other.id);
  const isBlocked = useGame('blocked').includes(other.id);
  const { challenge } = useDuel();
  const { run: social } = useCommand('social');
  const whisper = (): void => {
    close();
    whisperTo.value = other.name;
    whispersBegun.value++;
    if (!isWide.value) go('chat');
  };
  const duel = async (): Promise<void> => {
    if ((await challenge(other.id)).success) close();
  };
  const toggleBlock = async (): Promise<void> => {
    const changed = await social({ action: isBlocked ? 'unblock' : 'block', playerId: other.id });
    if (!changed.success) return;
    close();
    tell(isBlocked ? '차단을 풀었습니다.' : '차단했습니다. 설정에서 풀 수 있습니다.', 'news');
  };
  return (
    <div class="form">
      {player.name && !isBlocked && (
        <>
          <button onClick={whisper}>
            귓속말 <small>{whisperCharges(player)}</small>
          </button>
          <Action whyNot={!isHere && '같은 곳에 있어야 결투를 청할 수 있습니다.'} run={duel}>
            결투 신청{' '}
            <small>{isHere ? `기력 ${catalog.rules.staminaCosts.duel}` : '같은 곳에 없음'}</small>
          </Action>
        </>
      )}
      <Action run={toggleBlock}>{isBlocked ? '차단 풀기' : '차단하기'}</Action>
      <Report playerId={other.id} />
    </div>
  );
}

export function PersonDialog({ player }: { player: Player }): JSX.Element | null {
  const other = chosen.value;
  return (
    other && (
      <Dialog title={other.name} onClose={close}>
        <Dealings player={player} other={other} />
      </Dialog>
    )
  );
}
