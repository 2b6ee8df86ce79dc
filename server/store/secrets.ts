import { createHash, randomBytes, scrypt, timingSafeEqual } from "node:crypto";

/** One of OWASP's settings for scrypt, which takes 16 MB. Each hash records its own, so these can be raised. */
const COST = { N: 2 ** 14, r: 8, p: 5 };
const KEY_BYTES = 32;

export const newSecret = (bytes = 24) => randomBytes(bytes).toString("base64url");

/** A token is too long to guess, so a quick hash is enough to keep a stolen backup from signing anyone in. */
export const hashToken = (token: string) => createHash("sha256").update(token).digest("base64url");

const derive = (password: string, salt: string, cost: typeof COST) =>
  new Promise<Buffer>((resolve, reject) =>
    scrypt(password.normalize("NFKC"), salt, KEY_BYTES, cost, (error, key) => (error ? reject(error) : resolve(key))),
  );

export async function hashPassword(password: string): Promise<string> {
  const salt = newSecret(16);
  return ["scrypt", COST.N, COST.r, COST.p, salt, (await derive(password, salt, COST)).toString("base64url")].join("$");
}

/** Takes as long with no hash, so that timing does not reveal whether an account has a password. */
export async function verifyPassword(password: string, hash: string | null | undefined): Promise<boolean> {
  const [, N = COST.N, r = COST.r, p = COST.p, salt = "", key] = hash?.split("$") ?? [];
  const derived = await derive(password, salt, { N: Number(N), r: Number(r), p: Number(p) });
  return key !== undefined && timingSafeEqual(derived, Buffer.from(key, "base64url"));
}
