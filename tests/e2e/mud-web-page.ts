// Runs in the browser: `MudWebProvider` around stores that only keep what they are given.
import { createClient } from '@supabase/supabase-js';
import { createElement, StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { createMadang } from '../../client/src/index.ts';
import {
  MudWebProvider,
  useBagClick,
  useDuelPanels,
  useProfile,
} from '../../client/src/mud-web/index.ts';
import { useBattle, useGame } from '../../client/src/react/index.ts';

const filled: Record<string, unknown> = {};
const toasts: string[] = [];
const setState = (fields: object) => void Object.assign(filled, fields);
const store = {
  setState,
  getState: () => ({
    resetBattle: () => setState({ battle: null }),
    setDeclineNotice: (declineNotice: object) => setState({ declineNotice }),
  }),
};
const stores = {
  useBattleStore: store,
  usePvpStore: store,
  useChatStore: store,
  useGameStore: store,
  useEquipmentStore: store,
};
const toast = Object.assign((text: string) => toasts.push(text), {
  error: (text: string) => toasts.push(`error: ${text}`),
});

function Hooks() {
  Object.assign(window, {
    clickBag: useBagClick(),
    battle: useBattle(),
    panels: useDuelPanels(),
    profile: useProfile(useGame('player')?.id).data,
  });
  return null;
}

async function start(
  url: string,
  key: string,
  session: { access_token: string; refresh_token: string },
) {
  const supabase = createClient(url, key);
  await supabase.auth.setSession(session);
  const client = createMadang(supabase, { functionsUrl: url });
  Object.assign(window, { madang: client });
  const app = createElement(MudWebProvider, { client, stores, toast }, createElement(Hooks));
  createRoot(document.body.appendChild(document.createElement('div'))).render(
    createElement(StrictMode, null, app),
  );
}

Object.assign(window, { start, filled, toasts });
