// The religions: joining one at its altar, making offerings, and leaving.
import type { JSX } from 'preact';
import type { CatalogReligion, Offering, Player, Vows } from '../../src/index.ts';
import { useCommand } from '../../src/react/index.ts';
import { ATTACKS, facts, KARMA_RANKS, signed } from '../names.ts';
import { tell } from '../page/notices.ts';
import { ask } from '../page/question.ts';
import { Action } from '../parts/action.tsx';
import { catalog, itemOf, koreanOf, placeOf } from '../server/catalog.ts';
import { Surroundings } from './place.tsx';
import { karmaNeeded, statsNeeded } from './requirements.ts';

interface ReligionProps {
  religion: CatalogReligion;
  player: Player;
}

function vowsOf({ minLevel, minKarma, minStats, minProficiency: training }: Vows): string {
  const discipline =
    training && (training.type === 'any_magic' ? '마법 하나의' : ATTACKS[training.type]);
  return facts(
    minLevel && `레벨 ${minLevel}`,
    karmaNeeded(minKarma),
    ...statsNeeded(minStats),
    training && `${discipline} 숙련도 ${training.level}`,
  );
}

function Offer({ itemId, pietyGain, player }: Offering & { player: Player }): JSX.Element {
  const { run } = useCommand('character');
  const stack = player.inventory.find((it) => it.itemId === itemId && !it.equippedSlot);
  const { id: inventoryId = '', quantity = 0 } = stack ?? {};
  // The server takes one at a time, and refuses the first that would add nothing.
  const offer = async (count: number): Promise<void> => {
    if (count > 0 && (await run({ action: 'offer', inventoryId })).success) await offer(count - 1);
  };
  return (
    <div class="buttons">
      <Action whyNot={!stack && '봇짐에 없습니다.'} run={() => offer(1)}>
        {itemOf(itemId).nameKo} 바치기 <small>신앙심 +{pietyGain}</small>
      </Action>
      {quantity > 1 && <Action run={() => offer(quantity)}>{quantity}개 모두</Action>}
    </div>
  );
}

function spellsOpenedBy({ id }: CatalogReligion): string {
  const spells = catalog.spells.filter(({ requirements: { religion, piety } }) =>
    religion ? religion === id : piety > 0,
  );
  return spells
    .map(({ nameKo, requirements }) => `${nameKo}(${Math.max(1, requirements.piety)}단계)`)
    .join(', ');
}

function Religion({ religion, player }: ReligionProps): JSX.Element {
  const { run } = useCommand('character');
  const {
    id: religionId,
    icon,
    nameKo,
    description,
    altarMapId,
    requirements,
    offerings,
  } = religion;
  const faith = player.religion;
  const isOwn = faith?.id === religionId;
  const isHere = altarMapId === player.currentMapId;
  const text = `쌓아 둔 신앙심 ${faith?.piety}점이 사라집니다.`;
  const join = async (): Promise<void> => {
    if (
      faith &&
      !(await ask({
        title: '개종할까요?',
        text: `조건을 갖추어 받아들여지면, ${text}`,
        yes: '개종하기',
      }))
    )
      return;
    const joined = await run({ action: 'join-religion', religionId });
    if (joined.success) tell(`${nameKo}의 신도가 되었습니다.`, 'news');
  };
  const leave = async (): Promise<void> => {
    if (await ask({ title: '종교를 떠날까요?', text, yes: '떠나기' }))
      await run({ action: 'leave-religion' });
  };
  return (
    <li class="tall">
      <span class="icon" aria-hidden="true">
        {icon}
      </span>
      <div class="grow stack">
        <b>{nameKo}</b>
        {koreanOf(description)}
        <small>
          {facts(
            `제단: ${placeOf(altarMapId).nameKo}`,
            !isOwn && `조건: ${vowsOf(requirements) || '없음'}`,
          )}
        </small>
        <small>공물: {offerings.map(({ itemId }) => itemOf(itemId).nameKo).join(', ')}</small>
        {isOwn && (
          <b class="gold" role="status">
            신앙심 {faith.piety} · {player.pietyLevel}단계
          </b>
        )}
        {isOwn && <small>신앙이 필요한 주문: {spellsOpenedBy(religion)}</small>}
        {isOwn &&
          isHere &&
          offerings.map((offering) => (
            <Offer key={offering.itemId} {...offering} player={player} />
          ))}
        <div class="buttons">
          {isOwn && <Action run={leave}>떠나기</Action>}
          {!isOwn && isHere && <Action run={join}>신도 되기</Action>}
        </div>
      </div>
    </li>
  );
}

export function Altar({ player }: { player: Player }): JSX.Element {
  const groupOf = ({ id, altarMapId }: CatalogReligion): string => {
    if (id === player.religion?.id) return '내 종교';
    return altarMapId === player.currentMapId ? '이곳의 제단' : '다른 곳의 제단';
  };
  return (
    <Surroundings player={player}>
      <div class="scroll padded" tabIndex={0}>
        <p class="lead">
          제단에서 신도가 되고 공물을 바치면 새 주문이 열립니다. 내 카르마는{' '}
          <b>
            {KARMA_RANKS[player.karmaRank]} ({signed(player.karma)})
          </b>
          이고, 악한 것을 잡으면 오르며 선한 것을 잡으면 내립니다.
        </p>
        {['내 종교', '이곳의 제단', '다른 곳의 제단'].map((group) => {
          const religions = catalog.religions.filter((religion) => groupOf(religion) === group);
          return (
            religions.length > 0 && (
              <div key={group}>
                <h3>{group}</h3>
                <ul class="cards" aria-label={group}>
                  {religions.map((religion) => (
                    <Religion key={religion.id} religion={religion} player={player} />
                  ))}
                </ul>
              </div>
            )
          );
        })}
      </div>
    </Surroundings>
  );
}
