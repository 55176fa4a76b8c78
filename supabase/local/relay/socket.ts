// One WebSocket: heartbeats, joins, and handing each frame to its channel.
import type { WebSocket } from 'ws';
import { messageOf } from '../host.ts';
import type { Claims } from './access.ts';
import { Channel, type Peer, type Services, TOPIC_PREFIX } from './channel.ts';
import {
  decodeBinary,
  decodeText,
  encodeBroadcast,
  encodeText,
  type Frame,
  type Version,
} from './wire.ts';

const MAX_CHANNELS = 100;
const INVALID_DATA = 1007;

export function serveSocket(
  socket: WebSocket,
  version: Version,
  keyClaims: Claims,
  services: Services,
): void {
  const channels = new Map<string, Channel>();
  const peer: Peer = {
    keyClaims,
    send: (frame) => socket.send(encodeText(frame, version)),
    sendBroadcast: (topic, message) => {
      const data = encodeBroadcast(topic, message, version);
      if (data !== undefined) socket.send(data);
    },
    reply: (to, status, response = {}) =>
      peer.send({ ...to, event: 'phx_reply', payload: { status, response } }),
    forget: (channel) =>
      void (channels.get(channel.join.topic) === channel && channels.delete(channel.join.topic)),
  };

  const join = async (frame: Frame): Promise<void> => {
    channels.get(frame.topic)?.close();
    const channel = new Channel(services, peer, frame);
    try {
      if (channel.stream.name === '')
        throw new Error('TopicNameRequired: You must provide a topic name');
      if (channels.size >= MAX_CHANNELS)
        throw new Error('ChannelRateLimitReached: Too many channels');
      channels.set(frame.topic, channel);
      await channel.open();
    } catch (error) {
      channel.discard();
      peer.reply(frame, 'error', { reason: messageOf(error) });
    }
  };

  const receive = async (data: Buffer, binary: boolean): Promise<void> => {
    const frame = binary ? decodeBinary(data) : decodeText(data.toString(), version);
    if (frame.topic === 'phoenix' && frame.event === 'heartbeat') return peer.reply(frame, 'ok');
    if (frame.event === 'phx_join' && frame.topic.startsWith(TOPIC_PREFIX)) return join(frame);
    const channel = channels.get(frame.topic);
    if (!channel) {
      return frame.event === 'phx_leave'
        ? peer.reply(frame, 'ok')
        : peer.reply(frame, 'error', { reason: 'unmatched topic' });
    }
    // A frame left over from an earlier join of the same topic is dropped.
    if (frame.joinRef === null || frame.joinRef === channel.join.joinRef)
      await channel.receive(frame, binary);
  };

  // Policy probes are asynchronous, and must not let a later frame overtake an earlier one.
  let queue = Promise.resolve();
  const inOrder = (step: () => void | Promise<void>): void => {
    queue = queue.then(step).catch(() => socket.close(INVALID_DATA));
  };
  socket.on('message', (data: Buffer, binary) => inOrder(() => receive(data, binary)));
  socket.on('close', () => inOrder(() => channels.forEach((channel) => channel.discard())));
  socket.on('error', () => socket.terminate());
}
