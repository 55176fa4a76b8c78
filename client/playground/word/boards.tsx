// The leaderboards, each with the player's own place.
import type { JSX } from 'preact';
import type { CallOptions, DuelRanking, Failed, RatedStanding, Standing } from '../../src/index.ts';
import { detail } from '../page/route.ts';
import { Tabs } from '../parts/choices.tsx';
import { Loaded } from '../parts/loaded.tsx';
import { Name } from '../people/person.tsx';
import { madang } from '../server/connection.ts';
import { useRead } from '../server/read.ts';
import { WordPanel } from './hall.tsx';

const TABS = {
  boards: '이번 주',
  'boards/all-time': '역대',
  'boards/ratings': '레이팅',
  'boards/duels': '결투 레이팅',
};

type Entry = Standing | RatedStanding | DuelRanking;
type Board = { success: true; top: Entry[]; own: Entry | null };

async function readBoard(address: string, options: CallOptions): Promise<Board | Failed> {
  if (address === 'boards/duels') {
    const duels = await madang.call('duel', { action: 'leaderboard' }, options);
    return duels.success ? { success: true, ...duels.leaderboard } : duels;
  }
  const words = await madang.call('word-room', { action: 'leaderboard' }, options);
  if (!words.success) return words;
  const { ratings, all_time, own_all_time, this_week, own_this_week } = words.leaderboard;
  if (address === 'boards/ratings') return { success: true, ...ratings };
  if (address === 'boards/all-time') return { success: true, top: all_time, own: own_all_time };
  return { success: true, top: this_week, own: own_this_week };
}

const idOf = (entry: Entry): string => ('playerId' in entry ? entry.playerId : entry.player_id);

function Rows({
  label,
  entries,
  own,
}: {
  label: string;
  entries: Entry[];
  own: Entry | null;
}): JSX.Element {
  return (
    <ol class="rows ranks" aria-label={label}>
      {entries.map((entry) => (
        <li key={idOf(entry)} class={own && idOf(own) === idOf(entry) ? 'own' : ''}>
          <b class="rank">{entry.rank}위</b>
          <span class="grow">
            <Name id={idOf(entry)} name={entry.name} />
          </span>
          <small class="number">
            {entry.games}판{'wins' in entry && ` ${entry.wins}승`}
          </small>
          <b class="number">{'rating' in entry ? entry.rating : `${entry.score}점`}</b>
        </li>
      ))}
    </ol>
  );
}

export function Boards(): JSX.Element {
  const address = `boards/${detail.value}` in TABS ? `boards/${detail.value}` : 'boards';
  const reading = useRead((options) => readBoard(address, options), address);
  return (
    <WordPanel>
      <Tabs label="순위표" tabs={TABS} current={address} />
      <div class="scroll padded" tabIndex={0}>
        <Loaded what="순위를" reading={reading}>
          {({ top, own }) => (
            <>
              <h3>내 순위</h3>
              {own ? (
                <Rows label="내 순위" entries={[own]} own={own} />
              ) : (
                <small>아직 없습니다. 사람끼리 겨룬 판만 셉니다.</small>
              )}
              <h3>전체 순위</h3>
              <Rows label="전체 순위" entries={top} own={own} />
              {top.length === 0 && <p class="empty">첫 자리가 비어 있습니다.</p>}
            </>
          )}
        </Loaded>
      </div>
    </WordPanel>
  );
}
