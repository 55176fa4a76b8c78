// The first promise, for HTTP and events: today's OpenAPI document keeps to every released one.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import today from '../../client/openapi.json' with { type: 'json' };
import type { Json } from '../support/player.ts';
import { apiBreaches } from './openapi/breaches.ts';
import { releases } from './releases.ts';

for (const release of releases()) {
  test(`the API serves a client of ${release.name}`, () => {
    assert.deepEqual(apiBreaches(release.json('openapi.json'), today as Json), []);
  });
}

type Edit = (schemas: Json, document: Json) => unknown;

const oldest = releases()[0]!.json<Json>('openapi.json');

/** The breaches of a released document by an edited copy of itself. Three paths are enough, and quick. */
function after(edit: Edit) {
  const paths = ['/consume-stamina', '/skirmish', '/character'];
  const released = {
    ...oldest,
    paths: Object.fromEntries(paths.map((path) => [path, oldest.paths[path]])),
  };
  const edited = structuredClone(released);
  edit(edited.components.schemas, edited);
  return apiBreaches(released, edited);
}

const remove = (list: Json[], isUnwanted: (item: Json) => boolean) =>
  list.splice(list.findIndex(isUnwanted), 1);
const variant = ({ oneOf }: Json, tag: string, value: string) =>
  oneOf.find(({ properties }: Json) => properties[tag].const === value);
const start = (schemas: Json) => variant(schemas.SkirmishBody, 'action', 'start');
const spend = ({ paths }: Json) => paths['/consume-stamina'].post;

const SPENT = 'POST /consume-stamina 200 {success: true}';
const START = 'POST /skirmish request {action: start}';

const BREACHES: Record<string, Edit> = {
  'POST /skirmish is gone': (_, { paths }) => delete paths['/skirmish'],
  'the server /functions/v1 is gone': (_, { servers }) => (servers[0].url = '/functions/v2'),
  'POST /consume-stamina needs another token': (_, it) =>
    (spend(it).security = [{ scheduler: [] }]),
  'POST /consume-stamina 429 is gone': (_, it) => delete spend(it).responses[429],
  'POST /skirmish 503 has lost the code contended': (_, { components }) =>
    (components.responses[503].description = '`unavailable`'),
  'POST /skirmish header Idempotency-Key is now required': (_, { components }) =>
    (components.parameters.IdempotencyKey.required = true),
  'POST /skirmish header Idempotency-Key now has the maxLength 64': (_, { components }) =>
    (components.parameters.IdempotencyKey.schema.maxLength = 64),

  [`${START} is gone`]: (it) => remove(it.SkirmishBody.oneOf, (body) => body === start(it)),
  [`${START}.count is gone`]: (it) => delete start(it).properties.count,
  [`${START}.count is now required`]: (it) => start(it).required.push('count'),
  [`${START}.count now has the maximum 4`]: (it) => (start(it).properties.count.maximum = 4),
  [`${START}.count now has the minimum 2`]: (it) => (start(it).properties.count.minimum = 2),
  [`${START}.count can no longer be any null`]: (it) =>
    (start(it).properties.count.type = 'integer'),
  [`${START}.monsterId now has the pattern ^a`]: (it) =>
    (start(it).properties.monsterId.pattern = '^a'),
  [`${START}.monsterId can no longer be any string`]: (it) =>
    (start(it).properties.monsterId.enum = ['a']),
  [`${START}.* can no longer be any value`]: (it) => (start(it).additionalProperties = false),
  'POST /character request {action: create}.character.race has lost the value human': (it) =>
    remove(it.Race.enum, (race) => race === 'human'),
  'POST /character request {action: create}.character.colors has another default': (it) =>
    (it.NewCharacter.properties.colors.default = { hair: 'red' }),

  [`${SPENT}.remaining is gone`]: (it) => delete it.StaminaReply.properties.remaining,
  [`${SPENT}.remaining may now be absent`]: (it) =>
    remove(it.StaminaReply.required, (name) => name === 'remaining'),
  [`${SPENT}.remaining may now be null`]: (it) =>
    (it.StaminaReply.properties.remaining.type = ['integer', 'null']),
  [`${SPENT}.remaining may now be number`]: (it) =>
    (it.StaminaReply.properties.remaining.type = 'number'),
  [`${SPENT}.max may now be absent`]: (it) =>
    (it.StaminaReply = { anyOf: [it.StaminaReply, { ...it.StaminaReply, required: [] }] }),
  'POST /character 200 {success: true}.player.inventory[].quantity may now be string': (it) =>
    (it.InventoryItem.properties.quantity = { type: 'string' }),
  'POST /skirmish 200 {success: true}.skirmish.cooldowns.* may now be string': (it) =>
    (it.SkirmishState.properties.cooldowns.additionalProperties = { type: 'string' }),

  'RefusalCode has lost the value not_your_turn': (it) =>
    remove(it.RefusalCode.enum, (code) => code === 'not_your_turn'),
  'StreamEvent{type: battle_end} is gone': (it) =>
    (variant(it.PlayerEvent, 'type', 'battle_end').properties.type.const = 'battle_ended'),
  'MapEvent{type: chat_message}.senderName is gone': (it) =>
    delete it.ChatMessage.properties.senderName,
};

const HARMLESS: Record<string, Edit> = {
  'a new reply field': (it) => {
    it.StaminaReply.properties.rested = { type: 'boolean' };
    it.StaminaReply.required.push('rested');
  },
  'a new optional request field': (it) => (start(it).properties.hard = { type: 'boolean' }),
  'a request that asks for less': (it) => {
    start(it).required = ['action'];
    start(it).properties.count = { type: ['number', 'null'], maximum: 16 };
  },
  'a reply that is never null now': (it) => (it.Failure.properties.detail.type = 'string'),
  'a new code, action and event': (it) => {
    const tagged = (tag: string) => ({ type: 'object', properties: { [tag]: { const: 'new' } } });
    it.RefusalCode.enum.push('new');
    it.SkirmishBody.oneOf.unshift(tagged('action'));
    it.PlayerEvent.oneOf.unshift(tagged('type'));
  },
  'a schema moved behind a reference': (it) => {
    it.Moved = it.StaminaReply;
    it.StaminaReply = { $ref: '#/components/schemas/Moved' };
  },
  'an object split into parts': (it) => {
    const { properties, required } = it.StaminaReply;
    const parts = Object.entries(properties).map((field) => ({
      properties: Object.fromEntries([field]),
    }));
    it.StaminaReply = { type: 'object', allOf: [...parts, { required }] };
  },
  'an enum written as constants': (it) =>
    (it.Race = { oneOf: it.Race.enum.map((race: string) => ({ const: race })) }),
  'variants in another order and nesting': (it) =>
    (it.SkirmishBody = { anyOf: [{ oneOf: it.SkirmishBody.oneOf.reverse() }] }),
};

describe('the comparison', () => {
  for (const [breach, edit] of Object.entries(BREACHES)) {
    test(`finds that ${breach}`, () => {
      const found = after(edit);
      assert.ok(found.includes(breach), `it found: ${found.join('\n')}`);
    });
  }
  for (const [change, edit] of Object.entries(HARMLESS))
    test(`allows ${change}`, () => assert.deepEqual(after(edit), []));

  test('stops at a keyword that it does not know', () => {
    assert.throws(() => after((it) => (start(it).not = {})), /does not know the keyword not/);
  });
});
