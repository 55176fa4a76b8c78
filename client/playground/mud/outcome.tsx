// How a fight ended, and what it brought.
import type { JSX } from 'preact';
import type { Defeat, Loot, Player, ProficiencyGain, Rewards } from '../../src/index.ts';
import { ATTACKS, gold, INJURIES, signed } from '../names.ts';
import { Verdict } from '../parts/verdict.tsx';
import { itemOf, placeOf } from '../server/catalog.ts';

type Line = string | false | 0 | null | undefined;

export function gainOf(gain: ProficiencyGain | undefined): Line {
  return gain?.gained && `${ATTACKS[gain.type]} 숙련도 +${gain.amount}`;
}

/** Each kill of a skirmish has drops of its own. */
function merged(drops: Loot[]): string[] {
  const totals = new Map<string, number>();
  for (const { itemId, quantity } of drops)
    totals.set(itemId, (totals.get(itemId) ?? 0) + quantity);
  return [...totals].map(
    ([id, quantity]) => `${itemOf(id).icon} ${itemOf(id).nameKo} ×${quantity}`,
  );
}

export function gainsOf(rewards: Rewards | undefined): Line[] {
  if (!rewards) return [];
  const { exp, levelUp, proficiencyGain, otherProficiencyGains, karmaChange } = rewards;
  return [
    levelUp && `레벨 ${levelUp.newLevel} 달성!`,
    exp && `경험치 +${exp}`,
    rewards.gold && `+${gold(rewards.gold)}`,
    ...[proficiencyGain, ...otherProficiencyGains].map(gainOf),
    karmaChange && `카르마 ${signed(karmaChange)}`,
    ...merged(rewards.drops),
  ];
}

export function lossesOf(player: Player, rewards?: Rewards, defeat?: Defeat): Line[] {
  return [
    ...merged(rewards?.lostDrops ?? []).map((drop) => `너무 무거워 두고 옴: ${drop}`),
    player.weight.overweight && '과적이라 느려집니다. 봇짐을 덜어 내세요',
    defeat && `${placeOf(defeat.respawnMapId).nameKo}에서 깨어납니다`,
    defeat?.injury && `🩹 ${INJURIES[defeat.injury.type]}을 입었습니다`,
  ];
}

const MOODS: Record<string, 'win' | 'lose'> = { victory: 'win', defeat: 'lose' };
const TITLES = {
  victory: '승리',
  defeat: '패배',
  fled: '달아났습니다',
  left: '물러났습니다',
  timeout: '시간이 다 되었습니다',
};

interface OutcomeProps {
  result: keyof typeof TITLES;
  gains: Line[];
  losses: Line[];
}

export function Outcome({ result, gains, losses }: OutcomeProps): JSX.Element {
  const chips = (lines: Line[], tone: string): (JSX.Element | false)[] =>
    lines.map((line) => !!line && <li class={tone}>{line}</li>);
  const summary = [...gains, ...losses].filter(Boolean).join(', ');
  return (
    <section class="controls outcome" aria-label="결과">
      <Verdict title={TITLES[result]} mood={MOODS[result] ?? 'neither'} summary={summary} />
      <ul class="chips scroll" tabIndex={summary ? 0 : undefined}>
        {chips(gains, '')}
        {chips(losses, 'bad')}
      </ul>
      <a class="button primary" href="#/adventure" data-main-control data-after-pause>
        돌아가기
      </a>
    </section>
  );
}
