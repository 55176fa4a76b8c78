// Checks what the server really sends against the OpenAPI document.
import assert from 'node:assert/strict';
import { Ajv2020 } from 'ajv/dist/2020.js';
import document from '../../client/openapi.json' with { type: 'json' };

const ajv = new Ajv2020({ strict: false, validateFormats: false }).addSchema(document, 'api');

function assertMatches(pointer: string, value: unknown) {
  const validate = ajv.getSchema(`api#${pointer}`);
  assert.ok(validate, `the document has no ${pointer}`);
  if (!validate(value))
    assert.fail(`${pointer}: ${ajv.errorsText(validate.errors)} in ${JSON.stringify(value)}`);
}

export function assertDocumentedReply(name: string, status: number, reply: unknown) {
  const response =
    status === 200 ? `/paths/~1${name}/post/responses/200` : `/components/responses/${status}`;
  assertMatches(`${response}/content/application~1json/schema`, reply);
}

export function assertDocumentedEvent(topic: string, event: unknown) {
  assertMatches(
    `/components/schemas/${topic.startsWith('map') ? 'MapEvent' : topic === 'player:all' ? 'EveryoneEvent' : 'StreamEvent'}`,
    event,
  );
}

export function assertDocumentedCatalog(catalog: unknown) {
  assertMatches('/paths/~1catalog/get/responses/200/content/application~1json/schema', catalog);
}
