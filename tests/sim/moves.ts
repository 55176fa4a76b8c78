// What a bot does next, given what `sync` showed it.
import type { Json } from '../support/player.ts';
import { wordFor } from '../support/words.ts';
import type { Bot } from './bot.ts';

export type Move = [name: string, body: Json];

export const WARES = [
  'health_potion_small',
  'mana_potion_small',
  'wooden_medium_sword',
  'leather_cap',
];
const ITEMS = [
  'skip_turn',
  'extra_time',
  'word_hint',
  'score_double',
  'steal_points',
  'reverse_order',
];

const times = (count: number, make: () => Move) => Array.from({ length: count }, make);

function talk(bot: Bot): Move {
  const content = bot.unique();
  return [
    'chat',
    bot.random.chance(0.3)
      ? { action: 'say', content }
      : { action: 'whisper', toId: bot.random.pick(bot.friends), content },
  ];
}

function handleItem({ random }: Bot, { player }: Json, actions: string[]): Move {
  if (player.inventory.length === 0) return ['consume-stamina', { amount: 1 }];
  return [
    'inventory',
    { action: random.pick(actions), inventoryId: random.pick<Json>(player.inventory).id },
  ];
}

function inBattle(bot: Bot, view: Json): Move {
  const { random } = bot;
  return random.pick<Move>([
    ...times(4, () => ['attack', {}]),
    ['attack', { skillId: random.pick(view.player.learnedSkills) }],
    ...times(2, () => ['cast-spell', { spellId: random.pick(view.player.usableSpells) }]),
    [
      'battle',
      random.chance(0.3)
        ? { action: 'flee' }
        : { action: 'stance', stance: random.pick(['guard', 'dodge', 'counter']) },
    ],
    handleItem(bot, view, ['use']),
    talk(bot),
  ]);
}

function inSkirmish(bot: Bot, view: Json): Move {
  const { random } = bot;
  const { x, y } = random.pick<Json>(view.skirmish.monsters);
  return random.pick<Move>([
    ...times(4, () => [
      'cast-spell',
      { skillId: random.pick([401, 402, 403, 501, 502, 503]), target: { x, y } },
    ]),
    [
      'skirmish',
      random.chance(0.3)
        ? { action: 'leave' }
        : { action: 'move', x: random.below(2000), y: random.below(2000) },
    ],
    random.chance(0.5) ? handleItem(bot, view, ['use']) : talk(bot),
  ]);
}

function atPeace(bot: Bot, view: Json): Move[] {
  const { random, player } = bot;
  const challenge = view.challenges.find(({ targetId }: Json) => targetId === player.id);
  if (challenge)
    return [
      [
        'duel',
        { action: 'respond', challengerId: challenge.challengerId, accept: random.chance(0.8) },
      ],
    ];
  if (bot.rival)
    return [
      [
        'duel',
        random.chance(0.9) ? { action: 'request', targetId: bot.rival } : { action: 'cancel' },
      ],
    ];
  const monsterId = random.pick(view.world.monsters) ?? 'scarecrow';
  const isSafe = view.player.currentMapId !== 'forest_entrance';
  return random.pick<Move[]>([
    [['battle', { action: 'start', monsterId }]],
    [
      ['battle', { action: 'start', monsterId }],
      ['skirmish', { action: 'start', monsterId, count: 1 + random.below(5) }],
    ],
    [['skirmish', { action: 'start', monsterId, count: 1 + random.below(5) }]],
    [['duel', { action: 'request', targetId: random.pick(bot.friends) }]],
    [
      [
        'travel',
        {
          mapId:
            view.player.currentMapId === 'training_ground' ? 'forest_entrance' : 'training_ground',
        },
      ],
    ],
    times(3, () =>
      isSafe ? ['inventory', { action: 'buy', itemId: random.pick(WARES) }] : talk(bot),
    ),
    times(3, () => handleItem(bot, view, ['use', 'sell', 'sell', 'drop', 'equip'])),
    [
      talk(bot),
      talk(bot),
      view.player.injuries.length > 0
        ? ['character', { action: 'treat', injuryIndex: 0, method: 'first_aid' }]
        : ['consume-stamina', { amount: 2 }],
    ],
  ]);
}

function inMud(bot: Bot, view: Json): Move[] {
  const { random } = bot;
  if (view.battle?.result === 'ongoing') return times(2, () => inBattle(bot, view));
  if (view.skirmish?.result === 'ongoing') return times(2, () => inSkirmish(bot, view));
  if (view.duel?.result !== 'ongoing') return atPeace(bot, view);
  if (view.duel.currentTurnId !== bot.player.id && random.chance(0.8)) return [];
  return [
    [
      'duel-action',
      random.chance(0.1)
        ? { action: 'flee' }
        : { action: 'attack', attackType: random.pick(['axe', 'fire', 'dagger']) },
    ],
  ];
}

function inWordChain({ random, player }: Bot, { room }: Json): Move[] {
  if (!room) return random.chance(0.3) ? [['word-room', { action: 'quick-match' }]] : [];
  const room_id = room.id;
  const act = (action: string, rest = {}): Move => ['word-room', { action, room_id, ...rest }];
  if (random.chance(0.02)) return [act('leave')];
  if (room.status === 'playing') {
    if (room.current_player !== player.id) return random.chance(0.2) ? [act('tick')] : [];
    const word: Move = [
      'submit-word',
      { room_id, word: wordFor(room) ?? '모르겠다', turn_no: room.turn_no },
    ];
    return random.chance(0.3) ? [act('item', { item: random.pick(ITEMS) }), word] : [word];
  }
  if (room.host !== player.id)
    return room.ready.includes(player.id) ? [] : [act('ready', { ready: true })];
  if (room.settings.capacity === 8) {
    // A quick match seats nobody here once the settings have changed.
    if (room.members.length < 3 && random.chance(0.7)) return [];
    return [
      act('settings', {
        settings: {
          capacity: Math.min(7, Math.max(3, room.members.length)),
          mode: random.pick(['rounds', 'score']),
          rounds: 3,
          game_seconds: 60,
        },
      }),
    ];
  }
  const unready = room.members.find(({ id, ready }: Json) => !ready && id !== player.id);
  if (unready && random.chance(0.1)) return [act('kick', { player_id: unready.id }), act('start')];
  const extra = [
    act('add-computer', { level: random.pick(['easy', 'normal', 'hard']) }),
    act('kick', { player_id: random.pick<Json>(room.members).id }),
  ];
  return random.chance(0.3) ? [random.pick(extra), act('start')] : [act('start')];
}

export function choose(bot: Bot, view: Json) {
  return [...inWordChain(bot, view), ...inMud(bot, view)];
}
