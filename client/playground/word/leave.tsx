import type { JSX } from 'preact';
import type { Room } from '../../src/index.ts';
import { useCommand, useGame } from '../../src/react/index.ts';
import { ask } from '../page/question.ts';
import { Action } from '../parts/action.tsx';

export function Leave({ room }: { room: Room }): JSX.Element {
  const { run } = useCommand('word-room');
  const me = useGame('player')?.id;
  const leave = async (): Promise<void> => {
    const isPlaying = room.players.some(({ id, status }) => id === me && status === 'active');
    const question = {
      title: '판을 그만둘까요?',
      text: '지금 나가면 이 판은 기권이 됩니다.',
      yes: '기권하고 나가기',
    };
    if (!isPlaying || (await ask(question))) await run({ action: 'leave', room_id: room.id });
  };
  return <Action run={leave}>나가기</Action>;
}
