import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';
import { exportJWK, generateKeyPair, type JWTPayload, SignJWT, UnsecuredJWT } from 'jose';
import { startWorkers, type Workers } from '../../supabase/local/stack.ts';
import { type Player, post } from '../support/player.ts';
import { type Handler, json, startProxy } from '../support/proxy.ts';
import { atOnce, eventually } from '../support/wait.ts';
import { env, hero, profileOf, stack } from './world.ts';

const bytes = (text: string) => new TextEncoder().encode(text);
const inSeconds = (seconds: number) => Math.floor(Date.now() / 1000) + seconds;
const claimsOf = ({ id }: Player) => ({
  sub: id,
  aud: 'authenticated',
  role: 'authenticated',
  exp: inSeconds(3600),
});
const hs256 = (claims: JWTPayload, secret = stack.jwtSecret, kid?: string) =>
  new SignJWT(claims).setProtectedHeader({ alg: 'HS256', kid }).sign(bytes(secret));
const statusOf = async (token: string | undefined, origin = env.SUPABASE_URL) =>
  (await post(origin, 'sync', token, {})).status;

async function signingKey(alg: 'ES256' | 'RS256', kid: string) {
  const { publicKey, privateKey } = await generateKeyPair(alg);
  return {
    jwk: { ...(await exportJWK(publicKey)), kid, alg, use: 'sig', key_ops: ['verify'] },
    sign: (claims: JWTPayload) =>
      new SignJWT(claims).setProtectedHeader({ alg, kid }).sign(privateKey),
  };
}

describe('tokens under the shared secret', () => {
  test('anything but a live token of a player gets 401 and changes nothing', async () => {
    const player = await hero();
    const good = claimsOf(player);
    const before = await profileOf(player);
    const tokens = {
      missing: undefined,
      garbage: 'a.b.c',
      expired: await hs256({ ...good, exp: inSeconds(-5) }),
      'without an expiry': await hs256({ ...good, exp: undefined }),
      'not yet valid': await hs256({ ...good, nbf: inSeconds(600) }),
      'wrongly signed': await hs256(good, 'another secret of at least thirty-two bytes'),
      'alg: none': new UnsecuredJWT(good).encode(),
      'without its signature': player.token.replace(/[^.]+$/, ''),
      'for another audience': await hs256({ ...good, aud: 'admin' }),
      'without an audience': await hs256({ ...good, aud: undefined }),
      'without a subject': await hs256({ ...good, sub: undefined }),
      'with a subject that is no uuid': await hs256({ ...good, sub: 'root' }),
      'with the role anon': await hs256({ ...good, role: 'anon' }),
      'with the role service_role': await hs256({ ...good, role: 'service_role' }),
      'a legacy API key': await hs256({ iss: 'supabase', role: 'service_role', exp: good.exp }),
      'the publishable key': env.SUPABASE_PUBLISHABLE_KEY,
      'the secret key': env.SUPABASE_SECRET_KEY,
      'the cron secret': env.CRON_SECRET,
    };
    for (const [name, token] of Object.entries(tokens)) {
      const { status, reply } = await post(env.SUPABASE_URL, 'consume-stamina', token, {
        amount: 1,
      });
      assert.deepEqual([status, reply.code], [401, 'unauthorized'], name);
    }
    assert.deepEqual(await profileOf(player), before);
    assert.equal(await statusOf(await hs256(good)), 200);
  });

  test('a key id and a list of audiences are accepted', async () => {
    const claims = { ...claimsOf(await hero()), aud: ['other', 'authenticated'] };
    assert.equal(await statusOf(await hs256(claims, stack.jwtSecret, 'legacy')), 200);
  });

  test('a token that was accepted stops working when it expires', async () => {
    const claims = claimsOf(await hero());
    const token = await eventually(async () => {
      const brief = await hs256({ ...claims, exp: inSeconds(2) });
      return (await statusOf(brief)) === 200 && brief;
    });
    await eventually(async () => (await statusOf(token as string)) === 401);
  });
});

describe('tokens under published keys', () => {
  const auth = { keys: [] as object[], fetches: 0, isDown: false };
  const serveKeys: Handler = async (call, forward) => {
    if (!call.path.endsWith('/.well-known/jwks.json')) return forward(call);
    auth.fetches++;
    return auth.isDown ? json({}, 502) : json({ keys: auth.keys });
  };
  let proxy: Awaited<ReturnType<typeof startProxy>>,
    patient: Workers,
    forgetful: Workers,
    claims: JWTPayload;

  before(async () => {
    proxy = await startProxy(stack.apiUrl, serveKeys);
    const vars = { ...stack.workerVars, SUPABASE_URL: proxy.url, SUPABASE_JWT_SECRET: undefined };
    patient = await startWorkers({ vars, rateLimit: false });
    forgetful = await startWorkers({
      vars: { ...vars, JWKS_CACHE_SECONDS: '0' },
      rateLimit: false,
    });
    claims = claimsOf(await hero());
  });
  after(async () => {
    await Promise.all([patient.stop(), forgetful.stop()]);
    proxy.stop();
  });

  test('with no secret and an empty key set, nobody gets in', async () => {
    assert.equal(await statusOf(await hs256(claims), forgetful.url), 401);
    assert.equal(
      await statusOf(await (await signingKey('ES256', 'unpublished')).sign(claims), forgetful.url),
      401,
    );
  });

  test('ES256 and RS256 are verified with one fetch, and a new key is picked up at once', async () => {
    const first = await signingKey('ES256', 'first');
    const rsa = await signingKey('RS256', 'rsa');
    const next = await signingKey('ES256', 'next');
    Object.assign(auth, {
      keys: [{ kty: 'unheard-of', kid: 'odd' }, first.jwk, rsa.jwk],
      fetches: 0,
    });
    for (const key of [first, rsa, first, rsa])
      assert.equal(await statusOf(await key.sign(claims), patient.url), 200);
    assert.equal(auth.fetches, 1);

    auth.keys.push(next.jwk);
    for (const key of [next, first])
      assert.equal(await statusOf(await key.sign(claims), patient.url), 200);
    assert.equal(auth.fetches, 2);

    const impostor = await signingKey('ES256', 'first');
    assert.equal(await statusOf(await impostor.sign(claims), patient.url), 401);
    assert.equal(
      await statusOf(await first.sign({ ...claims, exp: inSeconds(-5) }), patient.url),
      401,
    );
    assert.equal(
      await statusOf(await hs256(claims, JSON.stringify(rsa.jwk), 'rsa'), patient.url),
      401,
    );
  });

  test('made-up key ids do not turn each request into a fetch', async () => {
    const token = await (await signingKey('ES256', 'made-up')).sign(claims);
    auth.fetches = 0;
    assert.deepEqual(new Set(await atOnce(40, () => statusOf(token, patient.url))), new Set([401]));
    assert.ok(auth.fetches <= 6, `${auth.fetches} fetches`);
  });

  test('revoking a key ends the tokens that were already accepted', async () => {
    const key = await signingKey('ES256', 'revoked');
    const token = await key.sign(claims);
    auth.keys = [key.jwk];
    assert.equal(await statusOf(token, forgetful.url), 200);
    auth.keys = [];
    assert.equal(await statusOf(token, forgetful.url), 401);
  });

  test('while Auth is down, known keys stay good and an unknown one gets 503', async () => {
    const known = await signingKey('ES256', 'known');
    const unknown = await signingKey('ES256', 'unknown');
    auth.keys = [known.jwk];
    assert.equal(await statusOf(await known.sign(claims), forgetful.url), 200);
    auth.isDown = true;
    assert.equal(await statusOf(await known.sign(claims), forgetful.url), 200);
    assert.equal(await statusOf(await unknown.sign(claims), forgetful.url), 503);
  });
});
