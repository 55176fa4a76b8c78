// The calls of Auth's admin API that make a sign-in link and delete a user. lite has none of it.
import type { Sql } from 'postgres';
import { messageOf } from './host.ts';
import { type Keys, randomToken } from './keys.ts';

export type Handler = (request: Request) => Response | Promise<Response>;

const failure = (code: number, msg: string): Response =>
  Response.json({ code, msg }, { status: code });

export function withAuthAdmin(lite: Handler, sql: Sql, keys: Keys): Handler {
  /** By the hash of each link that has not been used. */
  const sessions = new Map<string, object>();

  // Only for a new address, for which hosted too makes a sign-up link of a magic one.
  async function generateLink(request: Request): Promise<Response> {
    const { email } = (await request.json()) as { email: string };
    const signedUp = await lite(
      new Request(new URL('/auth/v1/signup', request.url), {
        method: 'POST',
        headers: { apikey: keys.publishableKey, 'content-type': 'application/json' },
        body: JSON.stringify({ email, password: randomToken(16) }),
      }),
    );
    if (!signedUp.ok) return signedUp;
    const session = (await signedUp.json()) as { user: object };
    const hash = randomToken(28);
    sessions.set(hash, session);
    return Response.json({ ...session.user, hashed_token: hash, verification_type: 'signup' });
  }

  async function verify(request: Request): Promise<Response> {
    const body = (await request
      .clone()
      .json()
      .catch(() => null)) as { token_hash?: string } | null;
    const hash = body?.token_hash ?? '';
    const session = sessions.get(hash);
    return sessions.delete(hash) ? Response.json(session) : lite(request);
  }

  // supabase-js reads a user before it deletes them.
  async function readUser(id: string): Promise<Response> {
    const [user] = await sql`select id, email from auth.users where id::text = ${id}`;
    return user ? Response.json(user) : failure(404, 'User not found');
  }

  const deleteUser = (id: string): Promise<Response> =>
    sql`delete from auth.users where id = ${id}`.then(
      ({ count }) => (count > 0 ? Response.json({}) : failure(404, 'User not found')),
      (error: unknown) => failure(500, `Database error deleting user: ${messageOf(error)}`),
    );

  return (request) => {
    const route = `${request.method} ${new URL(request.url).pathname}`;
    if (route === 'POST /auth/v1/verify') return verify(request);
    const userId = /^(?:GET|DELETE) \/auth\/v1\/admin\/users\/([^/]+)$/.exec(route)?.[1];
    if (!userId && route !== 'POST /auth/v1/admin/generate_link') return lite(request);
    if (request.headers.get('apikey') !== keys.secretKey) return failure(403, 'User not allowed');
    if (!userId) return generateLink(request);
    return request.method === 'GET' ? readUser(userId) : deleteUser(userId);
  };
}
