import type { JSX } from 'preact';
import { useCommand, useGame } from '../../src/react/index.ts';
import { Action } from '../parts/action.tsx';
import { Loaded } from '../parts/loaded.tsx';
import { madang } from '../server/connection.ts';
import { useRead } from '../server/read.ts';

export function Blocks(): JSX.Element {
  const { run } = useCommand('social');
  const list = useRead(
    (options) => madang.call('social', { action: 'list' }, options),
    useGame('blocked').join(),
  );
  return (
    <Loaded what="차단 목록을" reading={list}>
      {({ blocked }) =>
        blocked.length === 0 ? (
          <small>없습니다. 누군가의 이름을 누르면 차단하거나 신고할 수 있습니다.</small>
        ) : (
          <ul class="rows" aria-label="차단한 사람">
            {blocked.map(({ id: playerId, name }) => (
              <li key={playerId}>
                <bdi class="grow">{name}</bdi>
                <Action run={() => run({ action: 'unblock', playerId })}>차단 풀기</Action>
              </li>
            ))}
          </ul>
        )
      }
    </Loaded>
  );
}
