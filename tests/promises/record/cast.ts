// The players of a recording, who remember what they were told.
import assert from 'node:assert/strict';
import type { StackEnv } from '../../../supabase/local/stack.ts';
import { connectTo, type Json, Player, post, warrior } from '../../support/player.ts';
import { emailOf, type Memory, PASSWORD } from '../stored/memory.ts';

/** These follow from the catalog, which a later release is free to change. */
const FROM_CONTENT = new Set([
  'world',
  'learnedSkills',
  'usableSpells',
  'spellCosts',
  'weight',
  'sellPrice',
  'treatmentPrice',
]);

function storedPart(key: string, value: Json): Json {
  if (FROM_CONTENT.has(key)) return undefined;
  // The rest of a piece of gear is its catalog entry.
  return value?.inventoryId ? { inventoryId: value.inventoryId, itemId: value.itemId } : value;
}

export class Actor extends Player {
  role = '';

  /** Not held to today's OpenAPI document, since the release may be an older one. */
  override post(name: string, body: unknown = {}, key?: string): ReturnType<Player['post']> {
    return post(this.origin, name, this.token, body, key ? { 'idempotency-key': key } : {});
  }
}

export class Cast {
  #env: StackEnv;
  actors: Actor[] = [];
  readings: Memory['readings'] = [];
  receipts: Memory['receipts'] = [];

  constructor(env: StackEnv) {
    this.#env = env;
  }

  async signUp(role: string, name: string): Promise<Actor> {
    const supabase = connectTo(this.#env);
    const { data, error } = await supabase.auth.signUp({
      email: emailOf(role),
      password: PASSWORD,
    });
    assert.ifError(error);
    const account = { supabase, id: data.user!.id, token: data.session!.access_token };
    const actor = Object.assign(new Actor(this.#env.SUPABASE_URL, account), { role, name });
    await actor.ok('character', { action: 'create', character: warrior(name) });
    this.actors.push(actor);
    return actor;
  }

  /** Acts under an Idempotency-Key, and keeps the reply. */
  async withReceipt(actor: Actor, name: string, body: Json): Promise<Json> {
    const key = `${actor.role}-${name}`;
    const { text, reply } = await actor.post(name, body, key);
    assert.ok(reply.success, text);
    this.receipts.push({ role: actor.role, name, body, key, text });
    return reply;
  }

  async read(actor: Actor, name: string, body: Json): Promise<void> {
    const stored = JSON.stringify(await actor.ok(name, body), storedPart);
    this.readings.push({ role: actor.role, name, body, reply: JSON.parse(stored) });
  }
}
