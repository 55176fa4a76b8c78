// One socket's membership of one topic.
import { randomUUID } from 'node:crypto';
import type { Sql } from 'postgres';
import { messageOf } from '../host.ts';
import type { Access, Claims, Extension, Rights } from './access.ts';
import type { Hub, Member, Stream } from './hub.ts';
import { replayMessages } from './messages.ts';
import { type Broadcast, fields, type Fields, type Frame } from './wire.ts';

export interface Services {
  sql: Sql;
  hub: Hub;
  access: Access;
}

/** The socket, as a channel sees it. */
export interface Peer {
  keyClaims: Claims;
  send(frame: Frame): void;
  sendBroadcast(topic: string, message: Broadcast): void;
  reply(to: Frame, status: 'ok' | 'error', response?: Fields): void;
  forget(channel: Channel): void;
}

export const TOPIC_PREFIX = 'realtime:';
const PRESENCE_CALLS = 5;
const PRESENCE_WINDOW_MS = 30_000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export class Channel implements Member {
  readonly stream: Stream;
  readonly presenceKey: string;
  readonly join: Frame;
  readonly #services: Services;
  readonly #peer: Peer;
  readonly #broadcastConfig: Fields;
  readonly #wantsPresenceState: boolean;
  #token: unknown;
  #claims: Claims;
  // Both are kept until a different token arrives, so a member who is removed is not cut off.
  #read: Rights = { broadcast: true, presence: true };
  #write: Partial<Rights> = {};
  #presenceCalls: number[] = [];
  #expiry?: NodeJS.Timeout;
  #closed = false;

  constructor(services: Services, peer: Peer, join: Frame) {
    const config = fields(join.payload.config);
    const presence = fields(config.presence);
    this.stream = {
      name: join.topic.slice(TOPIC_PREFIX.length),
      isPrivate: config.private === true,
    };
    this.presenceKey =
      typeof presence.key === 'string' && presence.key !== '' ? presence.key : randomUUID();
    this.join = join;
    this.#services = services;
    this.#peer = peer;
    this.#broadcastConfig = fields(config.broadcast);
    this.#wantsPresenceState = presence.enabled === true;
    this.#claims = peer.keyClaims;
  }

  /** Throws the reason if the join is refused. */
  async open(): Promise<void> {
    await this.#authorise(this.join.payload.access_token);
    const replayed = await this.#replay();
    const { hub } = this.#services;
    hub.join(this);
    this.#peer.reply(this.join, 'ok', { postgres_changes: [] });
    if (this.#wantsPresenceState && this.#read.presence)
      this.#push('presence_state', hub.presences(this.stream));
    for (const message of replayed) this.onBroadcast(message);
    if (this.#broadcastConfig.replication_ready)
      this.#system('ok', 'Replication connection established');
  }

  async receive(frame: Frame, binary: boolean): Promise<void> {
    switch (frame.event) {
      case 'broadcast':
        return this.#broadcast(frame, binary);
      case 'presence':
        return this.#presence(frame);
      case 'access_token':
        if (frame.payload.access_token === this.#token) return;
        return this.#authorise(frame.payload.access_token).catch((error: unknown) =>
          this.close(messageOf(error)),
        );
      case 'phx_leave':
        this.#peer.reply(frame, 'ok');
        return this.close();
    }
  }

  /** Leaves the topic and tells the client, which does not rejoin by itself. */
  close(reason?: string): void {
    if (this.#closed) return;
    this.discard();
    if (reason) this.#system('error', reason);
    const { joinRef, topic } = this.join;
    this.#peer.send({ joinRef, ref: joinRef, topic, event: 'phx_close', payload: {} });
  }

  discard(): void {
    this.#closed = true;
    clearTimeout(this.#expiry);
    this.#services.hub.leave(this);
    this.#peer.forget(this);
  }

  onBroadcast(message: Broadcast): void {
    if (this.#read.broadcast) this.#peer.sendBroadcast(this.join.topic, message);
  }

  onPresenceDiff(diff: Fields): void {
    if (this.#read.presence) this.#push('presence_diff', diff);
  }

  async #authorise(token: unknown): Promise<void> {
    const { access } = this.#services;
    const { name, isPrivate } = this.stream;
    const claims = await access.claimsOfToken(token, this.#peer.keyClaims);
    const read = isPrivate ? await access.readRights(claims, name) : this.#read;
    if (!read.broadcast && !read.presence) {
      throw new Error(
        `Unauthorized: You do not have permissions to read from this Channel topic: ${name}`,
      );
    }
    this.#token = token;
    this.#claims = claims;
    this.#read = read;
    this.#write = {};
    clearTimeout(this.#expiry);
    if (claims.exp === undefined) return;
    const remaining = Math.min(claims.exp * 1000 - Date.now(), LONGEST_TIMER_MS);
    this.#expiry = setTimeout(() => this.close('Token has expired 0 seconds ago'), remaining);
  }

  async #replay(): Promise<Broadcast[]> {
    if (!this.#broadcastConfig.replay) return [];
    const { since, limit } = fields(this.#broadcastConfig.replay);
    if (!this.stream.isPrivate)
      throw new Error('UnableToReplayMessages: Replay is not allowed for public channels');
    if (typeof since !== 'number')
      throw new Error('UnableToReplayMessages: Replay params are not valid');
    return replayMessages(
      this.#services.sql,
      this.stream.name,
      since,
      typeof limit === 'number' ? limit : undefined,
    );
  }

  async #mayWrite(extension: Extension): Promise<boolean> {
    const { name, isPrivate } = this.stream;
    if (isPrivate)
      this.#write[extension] ??= await this.#services.access.mayWrite(
        this.#claims,
        name,
        extension,
      );
    // The token may have expired during the probe.
    return !this.#closed && this.#write[extension] !== false;
  }

  async #broadcast(frame: Frame, binary: boolean): Promise<void> {
    // A denied send gets silence, even with `ack`.
    if (!(await this.#mayWrite('broadcast'))) return;
    const { self, ack } = this.#broadcastConfig;
    this.#services.hub.broadcast(
      this.stream,
      { body: frame.payload, binary },
      self ? undefined : this,
    );
    if (ack) this.#peer.reply(frame, 'ok');
  }

  async #presence(frame: Frame): Promise<void> {
    const now = Date.now();
    this.#presenceCalls = [
      ...this.#presenceCalls.filter((at) => now - at < PRESENCE_WINDOW_MS),
      now,
    ];
    if (this.#presenceCalls.length > PRESENCE_CALLS)
      return this.close('Client presence rate limit exceeded');
    const { event, payload } = frame.payload;
    const accepted =
      event === 'untrack' || (event === 'track' && (await this.#mayWrite('presence')));
    if (accepted) this.#services.hub.track(this, event === 'track' ? fields(payload) : undefined);
    this.#peer.reply(frame, accepted ? 'ok' : 'error');
  }

  #system(status: 'ok' | 'error', message: string): void {
    this.#push('system', { extension: 'system', status, message, channel: this.stream.name });
  }

  #push(event: string, payload: Fields): void {
    this.#peer.send({
      joinRef: this.join.joinRef,
      ref: null,
      topic: this.join.topic,
      event,
      payload,
    });
  }
}
