// Every Data API call that the existing client makes, in the order of play.
import type { SupabaseClient } from '@supabase/supabase-js';
import type { Json } from './player.ts';

export interface Visit {
  db: SupabaseClient;
  id: string;
  name: string;
  /** An inventory row of the player's. */
  stack: string;
}

export interface ClientCall {
  /** The switch that it needs; none for a read or a harmless write. */
  feature?: string;
  send(visit: Visit): PromiseLike<{ data: Json; error: { code: string } | null; status: number }>;
  /** What the client reads from the result. `maybe` allows "no row". */
  shape?: 'object' | 'maybe' | 'rows' | 'number';
  fields?: string;
}

const NOON = '2026-01-10T12:00:00.000Z';
const CATEGORIES = 'weapon,magic,crafting,medical,knowledge';
const PROFILE =
  'id,nickname,level,experience,gold,gems,stamina,max_stamina,stamina_updated_at,is_premium,premium_until,character,' +
  'buffs,current_map_id,whisper_charges,crystal_tier,current_hp,current_mp,injuries,religion';
const SPELL = 'spell_id,experience,cast_count,last_cast_at';

const each = (keys: string, value: unknown) =>
  Object.fromEntries(keys.split(' ').map((key) => [key, value]));
const WEAPONS = each(
  'light_sword medium_sword great_sword axe mace dagger spear bow crossbow staff fist',
  0,
);

function character(name: string) {
  return {
    name,
    gender: 'male',
    race: 'human',
    bodyType: 0,
    preset: 'warrior',
    stats: {
      str: 16,
      dex: 12,
      con: 15,
      int: 10,
      wis: 10,
      cha: 12,
      lck: 10,
      ambushChance: 0,
      ambushDamage: 0,
    },
    appearance: {
      ...each('bodyIndex eyeIndex armorIndex pantIndex helmetIndex', 0),
      ...each('hairIndex facehairIndex clothIndex backIndex', -1),
    },
    colors: each('body eye hair facehair cloth armor pant', 'FFFFFF'),
    isMain: true,
    createdAt: NOON,
  };
}

type Send = ClientCall['send'];
const rpc =
  (name: string, args: object = {}): Send =>
  ({ db, id }) =>
    db.rpc(name, { p_user_id: id, ...args });
const patch =
  (columns: object): Send =>
  ({ db, id }) =>
    db.from('profiles').update(columns).eq('id', id);
const patchStack =
  (columns: object): Send =>
  ({ db, stack }) =>
    db.from('inventory').update(columns).eq('id', stack);
const locate = (p_map_id: string): ClientCall => ({
  send: (visit) => rpc('upsert_user_location', { p_character_name: visit.name, p_map_id })(visit),
});
const enter = (current_map_id: string): ClientCall => ({ send: patch({ current_map_id }) });
const pay = (p_amount: number): ClientCall => ({
  send: rpc('consume_stamina', { p_amount }),
  shape: 'object',
  fields: 'success,remaining,consumed,max',
});
const chat =
  (rest: object): Send =>
  ({ db, id, name }) =>
    db
      .from('chat_messages')
      .insert({ map_id: 'starting_village', sender_id: id, sender_name: name, ...rest });

function row(table: string, key: string, columns: string, fields = columns): ClientCall {
  const isSettings = key === 'id' && table !== 'profiles';
  return {
    send: ({ db, id }) =>
      db
        .from(table)
        .select(columns)
        .eq(key, isSettings ? 'global' : id)
        .single(),
    shape: 'object',
    fields,
  };
}

const history: ClientCall = {
  send: ({ db }) => db.rpc('get_recent_messages', { p_map_id: 'starting_village', p_limit: 50 }),
  shape: 'rows',
  fields:
    'id,map_id,sender_id,sender_name,message_type,recipient_id,recipient_name,content,created_at',
};

export const findStack = (item: string): ClientCall => ({
  send: ({ db, id }) =>
    db.from('inventory').select('id,quantity').eq('user_id', id).eq('item_id', item).single(),
  shape: 'maybe',
  fields: 'id,quantity',
});

export const CLIENT_CALLS = {
  sign_in_character_check: row('profiles', 'id', 'character'),
  save_character: {
    send: (visit) => rpc('save_character', { p_character: character(visit.name) })(visit),
  },
  load_profile: row('profiles', 'id', '*', PROFILE),
  load_maps: {
    send: ({ db }) => db.from('maps').select('*').order('min_level'),
    shape: 'rows',
    fields:
      'id,name_ko,name_en,description_ko,description_en,icon,min_level,max_players,is_pvp,is_safe_zone,connected_maps',
  },
  load_proficiencies: row('proficiencies', 'user_id', CATEGORIES),
  load_time_settings: row('game_settings', 'id', '*', 'game_epoch,day_cycle_hours'),
  load_weather_settings: row(
    'game_settings',
    'id',
    'weather_cycle_hours,weather_epoch,current_weather',
  ),
  load_inventory: {
    send: ({ db, id }) =>
      db.from('inventory').select('*').eq('user_id', id).order('acquired_at', { ascending: false }),
    shape: 'rows',
    fields: 'id,item_id,item_type,quantity,acquired_at',
  },
  join_map_location: locate('starting_village'),
  join_map_profile: enter('starting_village'),
  load_chat_history: history,
  say: { send: chat({ message_type: 'normal', content: '안녕하세요' }) },
  whisper_without_charge: {
    feature: 'whispers',
    send: chat({ message_type: 'whisper', recipient_name: '나그네', content: '비밀입니다' }),
  },
  reload_chat_history: history,
  load_traits: row('profiles', 'id', 'traits'),
  move_pay_stamina: pay(5),
  move_location: locate('forest_entrance'),
  move_profile: enter('forest_entrance'),
  move_rejoin_location: locate('forest_entrance'),
  move_rejoin_profile: enter('forest_entrance'),
  battle_pay_stamina: pay(3),
  victory_rewards: {
    feature: 'battle',
    send: patch({ level: 1, experience: 32, gold: 15, current_hp: 110, current_mp: 60 }),
  },
  victory_proficiency: {
    feature: 'battle',
    send: rpc('increase_proficiency', { p_category: 'weapon', p_type: 'fist', p_amount: 1 }),
    shape: 'number',
  },
  victory_karma: {
    feature: 'battle',
    send: rpc('update_karma', { p_change: 2, p_reason: '숲속 도적 처치' }),
    shape: 'rows',
    fields: 'new_karma,karma_rank',
  },
  drop_find_stack: findStack('stolen_coin'),
  drop_new_stack: {
    feature: 'battle',
    send: ({ db, id }) =>
      db
        .from('inventory')
        .insert({
          user_id: id,
          item_id: 'stolen_coin',
          item_type: 'material',
          quantity: 5,
          acquired_at: NOON,
        })
        .select('id')
        .single(),
    shape: 'object',
    fields: 'id',
  },
  second_drop_find_stack: findStack('stolen_coin'),
  second_drop_grow_stack: { feature: 'battle', send: patchStack({ quantity: 12 }) },
  flee_save_hp_mp: { feature: 'battle', send: patch({ current_hp: 80, current_mp: 60 }) },
  defeat_injury: {
    feature: 'battle',
    send: rpc('add_injury', {
      p_injury: {
        type: 'light',
        occurredAt: NOON,
        source: '숲속 도적',
        naturalHealAt: '2026-01-10T12:30:00.000Z',
      },
    }),
  },
  defeat_respawn: {
    feature: 'battle',
    send: patch({ current_hp: 1, current_mp: 60, current_map_id: 'starting_village' }),
  },
  healer_cure_injury: {
    send: rpc('heal_injury_with_gold', { p_injury_index: 0, p_gold_cost: 50 }),
    shape: 'object',
    fields: 'success',
  },
  prune_expired_injuries: { feature: 'injuries', send: patch({ injuries: [] }) },
  reload_profile: row('profiles', 'id', '*', PROFILE),
  create_missing_proficiencies: {
    feature: 'proficiency',
    send: ({ db, id }) => {
      const zeros = {
        weapon: WEAPONS,
        magic: each('fire ice lightning earth holy dark poison', 0),
        crafting: each('blacksmithing tailoring cooking alchemy jewelcrafting', 0),
        medical: each('first_aid herbalism surgery', 0),
        knowledge: each('anatomy metallurgy botany gemology', 0),
      };
      return db
        .from('proficiencies')
        .insert({ user_id: id, ...zeros })
        .select(CATEGORIES)
        .single();
    },
    shape: 'object',
    fields: CATEGORIES,
  },
  load_karma: row('profiles', 'id', 'karma'),
  spell_cast_proficiency: {
    feature: 'spells',
    send: rpc('increase_spell_proficiency', { p_spell_id: 'fireball', p_amount: 1 }),
    shape: 'rows',
    fields: 'new_experience,new_cast_count',
  },
  load_spell_proficiencies: { send: rpc('get_spell_proficiencies'), shape: 'rows', fields: SPELL },
  load_one_spell_proficiency: {
    send: ({ db, id }) =>
      db
        .from('spell_proficiency')
        .select('*')
        .eq('user_id', id)
        .eq('spell_id', 'fireball')
        .single(),
    shape: 'maybe',
    fields: SPELL,
  },
  restore_stamina: {
    feature: 'stamina',
    send: rpc('restore_stamina', { p_amount: 10 }),
    shape: 'number',
  },
  use_crystal: {
    feature: 'crystals',
    send: rpc('use_crystal', { p_crystal_tier: 'basic', p_charges: 10 }),
    shape: 'number',
  },
  consume_whisper_charge: {
    send: rpc('consume_whisper_charge'),
    shape: 'rows',
    fields: 'success,remaining_charges,crystal_tier',
  },
  item_read_quantity: {
    send: ({ db, stack }) => db.from('inventory').select('quantity').eq('id', stack).single(),
    shape: 'maybe',
    fields: 'quantity',
  },
  item_lower_quantity: { send: patchStack({ quantity: 1 }) },
  item_move_slot: { send: patchStack({ slot_index: 3 }) },
  item_discard: { send: ({ db, stack }) => db.from('inventory').delete().eq('id', stack) },
  set_traits: {
    feature: 'traits',
    send: patch({ traits: [{ id: 'heterochromia', source: 'event', acquiredAt: NOON }] }),
  },
  read_proficiency_category: row('proficiencies', 'user_id', 'weapon'),
  set_proficiency: {
    feature: 'proficiency',
    send: ({ db, id }) =>
      db
        .from('proficiencies')
        .update({ weapon: { ...WEAPONS, fist: 100 }, updated_at: NOON })
        .eq('user_id', id),
  },
} satisfies Record<string, ClientCall>;
