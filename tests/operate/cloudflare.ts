// As much of Cloudflare's API as a deploy uses, on loopback.
import { randomBytes, randomUUID } from 'node:crypto';
import type { Json } from '../support/player.ts';
import { type Answer, type Call, json, startProxy } from '../support/proxy.ts';

export interface Upload {
  name: string;
  metadata: Json;
  modules: Map<string, Buffer>;
}

const result = (value: unknown) => json({ success: true, errors: [], messages: [], result: value });
const failure = (status: number, code: number, message: string) =>
  json({ success: false, errors: [{ code, message }], messages: [], result: null }, status);

async function filesIn({ body, headers }: Call) {
  const form = await new Response(new Uint8Array(body), {
    headers: { 'content-type': headers['content-type']! },
  }).formData();
  const files = new Map<string, Buffer>();
  for (const [name, content] of form)
    files.set(name, Buffer.from(await new Response(content).arrayBuffer()));
  return files;
}

export async function startCloudflare() {
  const account = randomBytes(16).toString('hex');
  const token = randomBytes(20).toString('hex');
  const state = {
    uploads: [] as Upload[],
    hyperdrives: [] as Json[],
    assets: new Map<string, string>(),
    calls: 0,
    refuses: '',
  };
  const exists = (name: string) => state.uploads.some((upload) => upload.name === name);

  /** Static assets come by hash, under a token of their own. */
  const assetToken = `e30.${Buffer.from(JSON.stringify({ exp: 2 ** 32 })).toString('base64url')}.x`;
  let assetPaths = new Map<string, string>();

  function openAssetUpload({ body }: Call) {
    const manifest: Record<string, { hash: string }> = JSON.parse(`${body}`).manifest;
    assetPaths = new Map(Object.entries(manifest).map(([path, { hash }]) => [hash, path]));
    return result({ jwt: assetToken, buckets: [[...assetPaths.keys()]] });
  }

  async function uploadAssets(call: Call) {
    for (const [hash, base64] of await filesIn(call))
      state.assets.set(assetPaths.get(hash)!, String(Buffer.from(`${base64}`, 'base64')));
    return result({ jwt: assetToken });
  }

  async function upload(name: string, call: Call) {
    const modules = await filesIn(call);
    const metadata = JSON.parse(String(modules.get('metadata')));
    if (name === state.refuses) return failure(400, 10_027, 'this Worker is refused');
    const unbound = metadata.bindings.find(({ service }: Json) => service && !exists(service));
    if (unbound) return failure(400, 10_143, `${unbound.service} was not found`);
    state.uploads.push({ name, metadata, modules });
    const id = randomUUID();
    return result({ id, deployment_id: id, resources: { script: { etag: id } } });
  }

  function hyperdrive(id: string | undefined, { method, body }: Call) {
    if (state.refuses === 'hyperdrive') return failure(403, 10_000, 'Authentication error');
    if (method === 'GET') return result(state.hyperdrives.map(({ id, name }) => ({ id, name })));
    const config = { ...JSON.parse(`${body}`), id: id ?? randomBytes(16).toString('hex') };
    state.hyperdrives = [...state.hyperdrives.filter((other) => other.id !== id), config];
    return result({ id: config.id });
  }

  async function answer(call: Call): Promise<Answer> {
    const path = call.path.split('?')[0]!;
    state.calls++;
    if (path.endsWith('/assets/upload') && call.headers.authorization === `Bearer ${assetToken}`)
      return uploadAssets(call);
    if (call.headers.authorization !== `Bearer ${token}`)
      return failure(403, 10_000, 'Authentication error');
    const configs = /\/hyperdrive\/configs(?:\/(\w+))?$/.exec(path);
    if (configs) return hyperdrive(configs[1], call);
    const [kind, name = '', ...rest] = path.replace(`/accounts/${account}/workers/`, '').split('/');
    const route = [call.method, kind, ...rest].join(' ');
    if (route === 'GET subdomain') return result({ subdomain: 'example' });
    if (route === 'POST scripts assets-upload-session') return openAssetUpload(call);
    if (route === 'PUT scripts' || route === 'POST scripts versions') return upload(name, call);
    if (!exists(name)) return failure(404, 10_007, 'This Worker does not exist on your account.');
    const subdomain = { enabled: false, previews_enabled: false };
    const replies: Record<string, unknown> = {
      'GET services': {
        default_environment: { script: { tag: name, last_deployed_from: 'wrangler' } },
      },
      'GET workers': { subdomain },
      'GET scripts secrets': [],
      'GET scripts deployments': { deployments: [] },
      'POST scripts deployments': { id: randomUUID() },
      'PATCH scripts script-settings': {},
      'POST scripts subdomain': subdomain,
    };
    return route in replies ? result(replies[route]) : failure(400, 7003, `No route for ${route}`);
  }

  const { url, stop } = await startProxy('', answer);
  const settings = {
    CLOUDFLARE_API_BASE_URL: url,
    CLOUDFLARE_ACCOUNT_ID: account,
    CLOUDFLARE_API_TOKEN: token,
  };
  return Object.assign(state, { url, stop, settings });
}
