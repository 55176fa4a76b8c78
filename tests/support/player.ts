// A player as tests drive one: unmodified supabase-js for Auth, the Data API and Realtime, and raw HTTP for functions.
import assert from 'node:assert/strict';
import { randomBytes, randomUUID } from 'node:crypto';
import {
  createClient,
  type SupabaseClient,
  type SupabaseClientOptions,
} from '@supabase/supabase-js';
import { assertDocumentedReply } from './contract.ts';

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- replies are checked against the OpenAPI document instead
export type Json = any;

export interface Project {
  SUPABASE_URL: string;
  SUPABASE_PUBLISHABLE_KEY: string;
}

export const STATS = {
  str: 17,
  dex: 10,
  con: 11,
  int: 15,
  wis: 10,
  cha: 12,
  lck: 10,
  ambushChance: 0,
  ambushDamage: 0,
};

/** A human warrior with 105 stamina, who has spent all ten points. */
export function warrior(name = `용사${randomBytes(4).toString('hex')}`) {
  return {
    name,
    gender: 'male',
    race: 'human',
    bodyType: 0,
    preset: 'warrior',
    stats: { ...STATS },
  };
}

export function connectTo(
  project: Project,
  key = project.SUPABASE_PUBLISHABLE_KEY,
  options: SupabaseClientOptions<'public'> = {},
) {
  return createClient(project.SUPABASE_URL, key, {
    auth: { persistSession: false, autoRefreshToken: false },
    ...options,
  });
}

export async function signUp(project: Project) {
  const supabase = connectTo(project);
  const { data, error } = await supabase.auth.signUp({
    email: `${randomUUID()}@example.com`,
    password: 'a long password',
  });
  assert.ifError(error);
  return { supabase, id: data.user!.id, token: data.session!.access_token };
}

export async function post(
  origin: string,
  name: string,
  token: string | undefined,
  body: unknown,
  headers = {},
) {
  const response = await fetch(`${origin}/functions/v1/${name}`, {
    method: 'POST',
    headers: {
      'content-type': 'application/json',
      ...(token && { authorization: `Bearer ${token}` }),
      ...headers,
    },
    body: typeof body === 'string' || body instanceof Uint8Array ? body : JSON.stringify(body),
  });
  const text = await response.text();
  return {
    status: response.status,
    headers: response.headers,
    text,
    reply: JSON.parse(text) as Json,
  };
}

/** Collects a topic's broadcasts. Resolves once subscribed, and rejects if the join is refused. */
export function follow(supabase: SupabaseClient, topic: string) {
  const events: Json[] = [];
  const channel = supabase.channel(topic, { config: { private: !topic.startsWith('map:') } });
  channel.on('broadcast', { event: '*' }, ({ payload }) => events.push(payload));
  return new Promise<Json[]>((resolve, reject) => {
    channel.subscribe((status, error) =>
      status === 'SUBSCRIBED' ? resolve(events) : reject(error ?? new Error(status)),
    );
  });
}

export class Player {
  supabase: SupabaseClient;
  id: string;
  token: string;
  origin: string;
  name = '';

  constructor(origin: string, account: Awaited<ReturnType<typeof signUp>>) {
    ({ supabase: this.supabase, id: this.id, token: this.token } = account);
    this.origin = origin;
  }

  static async signUp(project: Project) {
    return new Player(project.SUPABASE_URL, await signUp(project));
  }

  static async create(project: Project, character = warrior()) {
    const player = await Player.signUp(project);
    player.name = (await player.ok('character', { action: 'create', character })).player.name;
    return player;
  }

  /** Every reply in every test is held to the OpenAPI document. */
  async post(name: string, body: unknown = {}, key?: string) {
    const answer = await post(
      this.origin,
      name,
      this.token,
      body,
      key === undefined ? {} : { 'idempotency-key': key },
    );
    assertDocumentedReply(name, answer.status, answer.reply);
    return answer;
  }

  /** The game's answer, whether it is yes or no. */
  async send(name: string, body: unknown = {}, key?: string) {
    const { status, reply, text } = await this.post(name, body, key);
    assert.equal(status, 200, `${name}: ${text}`);
    return reply;
  }

  async ok(name: string, body: unknown = {}, key?: string) {
    const reply = await this.send(name, body, key);
    assert.ok(reply.success, `${name} ${JSON.stringify(body)}: ${reply.code}`);
    return reply;
  }

  async refused(code: string, name: string, body: unknown = {}, key?: string) {
    const reply = await this.send(name, body, key);
    assert.equal(reply.code, code, `${name} ${JSON.stringify(body)}`);
    return reply;
  }

  follow(topic = `player:${this.id}`) {
    return follow(this.supabase, topic);
  }
}
