// Who a caller is, and what the policies on realtime.messages let them do on a private topic.
import { errors, type JWTPayload, jwtVerify } from 'jose';
import type { Sql, TransactionSql } from 'postgres';
import { messageOf } from '../host.ts';
import type { Keys } from '../keys.ts';

export type Extension = 'broadcast' | 'presence';
export type Rights = Record<Extension, boolean>;
export interface Claims extends JWTPayload {
  role: string;
}

const API_ROLES = ['anon', 'authenticated', 'service_role'];

/** Carries a probe's answer out of its transaction while rolling it back. */
class Probed extends Error {
  readonly allowed: boolean;

  constructor(allowed: boolean) {
    super('probed');
    this.allowed = allowed;
  }
}

export class Access {
  readonly #sql: Sql;
  readonly #keys: Keys;

  constructor(superuser: Sql, keys: Keys) {
    this.#sql = superuser;
    this.#keys = keys;
  }

  claimsOfKey(apiKey: unknown): Claims | undefined {
    if (apiKey === this.#keys.publishableKey) return { role: 'anon' };
    return apiKey === this.#keys.secretKey ? { role: 'service_role' } : undefined;
  }

  /** Without a user's token the API key speaks. Throws Realtime's `<Code>: text` for a bad one. */
  async claimsOfToken(token: unknown, keyClaims: Claims): Promise<Claims> {
    if (typeof token !== 'string' || token === '' || token.startsWith('sb_')) return keyClaims;
    try {
      const options = { algorithms: ['HS256'], requiredClaims: ['role', 'exp'] };
      const { payload } = await jwtVerify<Claims>(
        token,
        Buffer.from(this.#keys.jwtSecret),
        options,
      );
      return payload;
    } catch (error) {
      const code = error instanceof errors.JWSInvalid ? 'MalformedJWT' : 'InvalidJWTToken';
      throw new Error(`${code}: ${messageOf(error)}`, { cause: error });
    }
  }

  async readRights(claims: Claims, topic: string): Promise<Rights> {
    const mayRead = (extension: Extension): Promise<boolean> =>
      this.#probe(claims, topic, async (sql, becomeCaller) => {
        const [row] =
          await sql`insert into realtime.messages ${sql({ topic, extension })} returning id`;
        await becomeCaller();
        return (await sql`select from realtime.messages where id = ${row?.id}`).length > 0;
      });
    const [broadcast, presence] = await Promise.all([mayRead('broadcast'), mayRead('presence')]);
    return { broadcast, presence };
  }

  mayWrite(claims: Claims, topic: string, extension: Extension): Promise<boolean> {
    return this.#probe(claims, topic, async (sql, becomeCaller) => {
      await becomeCaller();
      await sql`insert into realtime.messages ${sql({ topic, extension })}`;
      return true;
    });
  }

  /** Runs `test` in a transaction that never commits. An error in a policy denies. */
  async #probe(
    claims: Claims,
    topic: string,
    test: (sql: TransactionSql, becomeCaller: () => Promise<unknown>) => Promise<boolean>,
  ): Promise<boolean> {
    if (!API_ROLES.includes(claims.role)) return false;
    return this.#sql
      .begin(async (sql): Promise<never> => {
        const becomeCaller = (): Promise<unknown> => sql`
          select set_config('role', ${claims.role}, true),
                 set_config('realtime.topic', ${topic}, true),
                 set_config('request.jwt.claims', ${JSON.stringify(claims)}, true)`;
        throw new Probed(await test(sql, becomeCaller));
      })
      .catch((outcome: unknown) => outcome instanceof Probed && outcome.allowed);
  }
}
