// As much of a hosted project's Auth as a deploy uses, with keys that a test can change.
import { randomUUID } from 'node:crypto';
import { generateKeyPair, SignJWT } from 'jose';
import { json, startProxy } from '../support/proxy.ts';

export async function startAuth(secretKey: string) {
  const { privateKey } = await generateKeyPair('ES256');
  const state = {
    published: ['one'],
    /** A key's id, or else the legacy secret. */
    signer: { kid: 'one' } as { kid: string } | { secret: string },
    role: 'authenticated',
    users: new Set<string>(),
  };
  function sign(sub: string) {
    const { signer, role } = state;
    const token = new SignJWT({ sub, role, aud: 'authenticated' });
    return 'kid' in signer
      ? token.setProtectedHeader({ alg: 'ES256', ...signer }).sign(privateKey)
      : token.setProtectedHeader({ alg: 'HS256' }).sign(Buffer.from(signer.secret));
  }
  const { url, stop } = await startProxy('', async ({ path, headers, body }) => {
    if (path === '/auth/v1/.well-known/jwks.json')
      return json({ keys: state.published.map((kid) => ({ kid })) });
    if (headers.apikey !== secretKey) return json({ message: 'Invalid API key' }, 401);
    if (path === '/auth/v1/verify')
      return json({ access_token: await sign(JSON.parse(String(body)).token_hash) });
    if (path !== '/auth/v1/admin/generate_link')
      return json({}, state.users.delete(path.split('/').at(-1)!) ? 200 : 404);
    const id = randomUUID();
    state.users.add(id);
    return json({ id, hashed_token: id, verification_type: 'signup' });
  });
  return Object.assign(state, { url, stop });
}
