'use client';
import type { State } from 'madang';
import { useCatalog, useCommand, useGame } from 'madang/react';
import type { ReactElement } from 'react';
import { supabase } from '@/lib/madang';

function connection({ online, live, pending }: State): string {
  if (!online) return `연결 끊김, 대기 중인 요청 ${pending.length}개`;
  return live ? '실시간 연결됨' : '연결 중';
}

export function Sheet(): ReactElement | null {
  const state = useGame();
  const { catalog } = useCatalog();
  const bag = useCommand('inventory');
  const { player } = state;
  if (!player?.character) return null;
  return (
    <section aria-label="내 정보">
      <h2>
        {player.name} · 레벨 {player.level}
      </h2>
      <p>
        HP {player.currentHp}/{player.maxHp} · 피로도 {player.stamina} · 경험 {player.experience} ·{' '}
        {player.gold}골드 · 귓속말 {player.whisperCharges}회
      </p>
      <fieldset disabled={bag.isPending}>
        <ul aria-label="가방">
          {player.inventory.map(({ id: inventoryId, itemId, itemType, quantity, sellPrice }) => (
            <li key={inventoryId}>
              {catalog?.items.find(({ id }) => id === itemId)?.nameKo ?? itemId} ×{quantity}
              {itemType === 'consumable' && (
                <button onClick={() => bag.run({ action: 'use', inventoryId })}>사용</button>
              )}
              {sellPrice !== null && (
                <button onClick={() => bag.run({ action: 'sell', inventoryId })}>
                  {sellPrice}골드에 팔기
                </button>
              )}
            </li>
          ))}
        </ul>
      </fieldset>
      <p role="status">{connection(state)}</p>
      <button onClick={() => supabase.auth.signOut()}>로그아웃</button>
    </section>
  );
}
