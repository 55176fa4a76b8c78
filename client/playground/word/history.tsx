import type { JSX } from 'preact';
import type { PastGame, Player } from '../../src/index.ts';
import { facts } from '../names.ts';
import { Loaded } from '../parts/loaded.tsx';
import { madang } from '../server/connection.ts';
import { useRead } from '../server/read.ts';
import { WordPanel } from './hall.tsx';
import { Ranking } from './ranking.tsx';

function Game({ game, me }: { game: PastGame; me: string }): JSX.Element {
  const { final_scores, ended_at, words, total_words } = game;
  const own = final_scores[me];
  const when = new Date(ended_at).toLocaleString('ko', {
    month: 'long',
    day: 'numeric',
    hour: 'numeric',
    minute: 'numeric',
  });
  return (
    <details>
      <summary>
        <b>{facts(`${Object.keys(final_scores).length}명 중 ${own?.rank}위`, `${own?.score}점`)}</b>{' '}
        <small>{when}</small>
      </summary>
      <Ranking result={game} me={me} />
      <h3>
        나온 낱말 {total_words}개
        {words.length < total_words && <small>남아 있는 것은 마지막 {words.length}개</small>}
      </h3>
      <p class="lead">{words.join(' → ')}</p>
    </details>
  );
}

export function History({ player }: { player: Player }): JSX.Element {
  const reading = useRead(
    (options) => madang.call('word-room', { action: 'history' }, options),
    'history',
  );
  return (
    <WordPanel>
      <div class="scroll padded">
        <Loaded what="지난 판을" reading={reading}>
          {({ history }) =>
            history.length === 0 ? (
              <p class="empty">아직 끝낸 판이 없습니다.</p>
            ) : (
              history.map((game) => <Game key={game.game_id} game={game} me={player.id} />)
            )
          }
        </Loaded>
      </div>
    </WordPanel>
  );
}
