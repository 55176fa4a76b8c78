// What each function's reply adds to the state. The compiler checks every field against both types.
import type { News } from './mirror.ts';
import type { Answer, Failed, FunctionName, Replies } from './types.ts';

const NEWS: { [Name in FunctionName]: (reply: Replies[Name]) => News } = {
  attack: ({ battle, player }) => ({ battle, player }),
  battle: ({ battle, player }) => ({ battle, player }),
  'cast-spell': ({ battle, skirmish, player }) => ({ battle, skirmish, player }),
  character: ({ player }) => ({ player }),
  chat: () => ({}),
  'consume-stamina': () => ({}),
  duel: ({ duel }) => ({ duel }),
  'duel-action': ({ duel }) => ({ duel }),
  inventory: ({ battle, player }) => ({ battle, player }),
  skirmish: ({ skirmish, player }) => ({ skirmish, player }),
  social: ({ blocked }) => ({ blocked: blocked.map(({ id }) => id).sort() }),
  'submit-word': ({ room }) => ({ room }),
  sync: ({
    player,
    world,
    battle,
    duel,
    skirmish,
    room,
    challenges,
    blocked,
    announcements,
    maintenance,
  }) => ({
    player,
    world,
    battle,
    duel,
    skirmish,
    room,
    challenges,
    blocked,
    announcements,
    maintenance,
  }),
  travel: ({ player }) => ({ player }),
  'word-room': ({ room }) => ({ room }),
};

function isFailed(answer: { success: boolean }): answer is Failed {
  return !answer.success;
}

export function newsIn<Name extends FunctionName>(name: Name, answer: Answer<Name>): News {
  return isFailed(answer) ? { room: answer.room } : NEWS[name](answer);
}
