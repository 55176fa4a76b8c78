// A finished game: why it ended, and why each placed as they did.
import type { JSX } from 'preact';
import type { EndReason, GameResult, SeatStatus } from '../../src/index.ts';
import { facts, ratingChange } from '../names.ts';
import { Name } from '../people/person.tsx';

const REASONS: Record<EndReason, string> = {
  last_player: '한 사람만 남아 끝났습니다.',
  no_humans: '사람이 모두 빠져 끝났습니다.',
  time: '정해진 시간이 다 되어 끝났습니다.',
  rounds: '마지막 라운드까지 마쳤습니다.',
};
const FATES: Record<SeatStatus, string> = {
  active: '끝까지 남음',
  eliminated: '시간 초과로 탈락',
  left: '도중에 나감',
};

export function endingOf({ reason, final_scores }: GameResult): string {
  const places = Object.values(final_scores);
  const isByScore = places.every((one) =>
    places.every((other) => one.score <= other.score || one.rank <= other.rank),
  );
  return isByScore ? REASONS[reason] : `${REASONS[reason]} 점수보다 오래 버틴 쪽이 앞섭니다.`;
}

export function Ranking({ result, me }: { result: GameResult; me: string }): JSX.Element {
  const places = Object.entries(result.final_scores).sort(([, a], [, b]) => a.rank - b.rank);
  return (
    <>
      <p class="lead">{endingOf(result)}</p>
      <ol class="rows ranks" aria-label="이 판의 순위">
        {places.map(
          ([id, { rank, name, computer, score, status, words_count, longest_word, rating }]) => (
            <li key={id} class={id === me ? 'own' : ''}>
              <b class="rank">{rank}위</b>
              <span class="grow stack">
                <Name id={id} name={name} isComputer={!!computer} />
                <small>
                  {facts(
                    FATES[status],
                    `낱말 ${words_count}개`,
                    longest_word && `가장 긴 말 ${longest_word}`,
                    rating && ratingChange(rating),
                  )}
                </small>
              </span>
              <b class="number">{score}점</b>
            </li>
          ),
        )}
      </ol>
    </>
  );
}
