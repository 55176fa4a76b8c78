// Anonymous sign-in, and a guest's first e-mail address. lite has neither.
import type { Sql } from 'postgres';
import type { Handler } from './auth-admin.ts';
import { randomToken } from './keys.ts';

interface User {
  id: string;
  email: string;
  new_email?: string;
}

/** Such an address waits for its link, as every address does on a project with e-mail confirmation on. */
const NEEDS_CONFIRMING = /@confirm\.test$/i;

async function bodyOf(message: Request | Response): Promise<Record<string, unknown>> {
  const body: unknown = await message
    .clone()
    .json()
    .catch(() => null);
  return typeof body === 'object' && body !== null ? { ...body } : {};
}

function withBody({ url, method, headers }: Request, body: object): Request {
  const kept = [...headers].filter(([name]) => name !== 'content-length');
  return new Request(url, { method, headers: kept, body: JSON.stringify(body) });
}

/** lite says of every user that they are not anonymous. */
async function marked(response: Response): Promise<Response> {
  const body = await bodyOf(response);
  const user = (body.user ?? body) as Partial<User>;
  if (!response.ok || user.email !== '') return response;
  Object.assign(user, { is_anonymous: true });
  return Response.json(body);
}

export function withGuests(lite: Handler, sql: Sql): Handler {
  /** A sign-up under an address that is then taken away. */
  async function signUp(request: Request): Promise<Response> {
    const body = await bodyOf(request);
    if (body.email || body.phone || body.password) return lite(request);
    const email = `${crypto.randomUUID()}@guest.invalid`;
    const signedUp = await lite(withBody(request, { ...body, email, password: randomToken(16) }));
    if (!signedUp.ok) return signedUp;
    const { user, refresh_token } = (await signedUp.json()) as {
      user: User;
      refresh_token: string;
    };
    await sql`
      with unlinked as (delete from auth.identities where user_id = ${user.id})
      update auth.users set email = null, encrypted_password = null, is_anonymous = true,
        raw_user_meta_data = raw_user_meta_data - 'email'
      where id = ${user.id}`;
    const url = new URL('/auth/v1/token?grant_type=refresh_token', request.url);
    const refresh = new Request(url, { method: 'POST', headers: request.headers });
    return marked(await lite(withBody(refresh, { refresh_token })));
  }

  /** With confirmation off, hosted takes a guest's first address at once. */
  async function updateUser(request: Request): Promise<Response> {
    const updated = await lite(request);
    const { id, email, new_email } = (await bodyOf(updated)) as Partial<User>;
    if (!id || email !== '' || !new_email || NEEDS_CONFIRMING.test(new_email))
      return marked(updated);
    await sql`
      update auth.users set email = email_change, email_change = null, email_change_token_new = null,
        is_anonymous = false
      where id = ${id}`;
    return lite(new Request(request.url, { headers: request.headers }));
  }

  return async (request) => {
    switch (`${request.method} ${new URL(request.url).pathname}`) {
      case 'POST /auth/v1/signup':
        return signUp(request);
      case 'PUT /auth/v1/user':
        return updateUser(request);
      case 'GET /auth/v1/user':
      case 'POST /auth/v1/token':
        return marked(await lite(request));
      default:
        return lite(request);
    }
  };
}
