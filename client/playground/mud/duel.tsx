// A duel with another player.
import type { JSX } from 'preact';
import type { AttackType, DuelPlayer, DuelState } from '../../src/index.ts';
import { useDuel, useGame } from '../../src/react/index.ts';
import type { ScreenProps } from '../frame/screens.tsx';
import { ATTACKS, ratingChange } from '../names.ts';
import { ask } from '../page/question.ts';
import { Action } from '../parts/action.tsx';
import { Countdown } from '../parts/countdown.tsx';
import { Landscape } from '../parts/landscape.tsx';
import { Log } from '../parts/log.tsx';
import { Name } from '../people/person.tsx';
import { catalog } from '../server/catalog.ts';
import { Fighter } from './fighter.tsx';
import { gainOf, Outcome } from './outcome.tsx';

function Attacks({ me, deadline }: { me: DuelPlayer; deadline: number | null }): JSX.Element {
  const { isMyTurn, attack, flee } = useDuel();
  const whyNot = !isMyTurn && '상대 차례입니다.';
  const skillIn = (type: AttackType): number =>
    me.proficiencies.weapon[type] ?? me.proficiencies.magic[type] ?? 0;
  const bestFirst = catalog.rules.duelAttacks.toSorted((a, b) => skillIn(b) - skillIn(a));
  const giveUp = async (): Promise<void> => {
    const text = '달아나면 패배로 남습니다. 붙잡히면 차례만 잃습니다.';
    if (await ask({ title: '결투에서 달아날까요?', text, yes: '달아나기' })) await flee();
  };
  return (
    <div class="controls">
      <div class={isMyTurn ? 'turn own' : 'turn'}>
        <b class="grow">{isMyTurn ? '내 차례입니다' : '상대 차례입니다'}</b>
        {deadline && <Countdown until={deadline} isOwn={isMyTurn} />}
        <Action whyNot={whyNot} run={giveUp}>
          도망
        </Action>
      </div>
      <div class="moves brief scroll" role="group" aria-label="공격">
        {bestFirst.map((type, index) => (
          <Action
            key={type}
            class={type}
            data-main-control={index === 0 || undefined}
            whyNot={whyNot}
            run={() => attack(type)}
          >
            <b>{ATTACKS[type]}</b> {skillIn(type) > 0 && <small>숙련 {skillIn(type)}</small>}
          </Action>
        ))}
      </div>
    </div>
  );
}

export function Duel({ duel, player, world }: ScreenProps & { duel: DuelState }): JSX.Element {
  const log = useGame('duelLog');
  const isChallenger = duel.player1.id === player.id;
  const [me, rival] = isChallenger ? [duel.player1, duel.player2] : [duel.player2, duel.player1];
  const isOver = duel.result !== 'ongoing';
  const rating = duel.ratings?.[me.id];
  const corner = ({ id, name, currentHp, maxHp }: DuelPlayer): JSX.Element => (
    <Fighter
      name={name}
      hp={currentHp}
      maxHp={maxHp}
      isOwn={id === me.id}
      isOnTurn={!isOver && id === duel.currentTurnId}
    >
      <Name id={id} name={name} />
    </Fighter>
  );
  return (
    <section class="panel fight" aria-label="결투">
      <h2 class="unseen-text">결투</h2>
      <div class="versus">
        <Landscape mapId={player.currentMapId} period={world.period} weather={world.weather} />
        {corner(me)}
        <span class="round">{duel.turn}턴</span>
        {corner(rival)}
      </div>
      <div class="story">
        <Log label="결투 기록" newest={log.length}>
          <small>
            결투는 장비 없이, 따로 채운 HP로 겨룹니다. 무기에는 힘이, 속성에는 지능이 주로 실리고,
            숙련도가 높을수록 셉니다.
          </small>
          {log.map(({ no, actorId, message }) => (
            <p key={no} class={{ [me.id]: 'player', [rival.id]: 'monster' }[actorId] ?? 'system'}>
              {message}
            </p>
          ))}
        </Log>
      </div>
      {isOver ? (
        <Outcome
          result={(duel.result === 'player1_win') === isChallenger ? 'victory' : 'defeat'}
          gains={[gainOf(duel.proficiencyGains?.[me.id]), rating && ratingChange(rating)]}
          losses={[]}
        />
      ) : (
        <Attacks me={me} deadline={duel.turnDeadline} />
      )}
    </section>
  );
}
