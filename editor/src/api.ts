import type { EditRefused } from "../../server/protocol/editor.js";

const TOKEN_KEY = "populace-editor-token";

/** The server said no, or with status 0 could not be reached. */
export class Refused extends Error {
  constructor(
    readonly status: number,
    readonly reply: EditRefused,
  ) {
    super(reply.message);
  }
}

export const token = () => localStorage.getItem(TOKEN_KEY);

/** Fires `change` on signing in or out. */
export const account = new EventTarget();

function keepToken(next: string | undefined): void {
  if (next) localStorage.setItem(TOKEN_KEY, next);
  else localStorage.removeItem(TOKEN_KEY);
  account.dispatchEvent(new Event("change"));
}

/** For a reply that is not JSON, such as a picture or a stream. `route` follows `/api/editor`. */
export async function request(route: string, init: RequestInit = {}): Promise<Response> {
  const headers = new Headers(init.headers);
  if (token()) headers.set("Authorization", `Bearer ${token()}`);
  const response = await fetch(`/api/editor${route}`, { ...init, headers }).catch((error: unknown) => {
    throw init.signal?.aborted ? error : new Refused(0, { message: "The server cannot be reached." });
  });
  if (response.ok) return response;
  if (response.status === 401 && token()) keepToken(undefined);
  const isJson = response.headers.get("Content-Type")?.includes("json");
  throw new Refused(response.status, isJson ? await response.json() : { message: await response.text() });
}

export async function get<Reply>(route: string, query?: Record<string, string>, signal?: AbortSignal): Promise<Reply> {
  return (await request(query ? `${route}?${new URLSearchParams(query)}` : route, { signal })).json();
}

export async function post<Reply>(route: string, body: object, signal?: AbortSignal): Promise<Reply> {
  const headers = { "Content-Type": "application/json" };
  return (await request(route, { method: "POST", headers, body: JSON.stringify(body), signal })).json();
}

export async function signIn(proof: { name: string; password: string } | { key: string }): Promise<void> {
  keepToken((await post<{ token: string }>("/sign-in", proof)).token);
}

export async function signOut(): Promise<void> {
  await request("/sign-out", { method: "POST" }).catch(() => {});
  keepToken(undefined);
}

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** A refusal's message, and a line for each of the errors behind it. */
export function reasonsOf(error: unknown): string {
  const errors = error instanceof Refused ? error.reply.problems?.filter(({ severity }) => severity === "error") : [];
  return [messageOf(error), ...(errors ?? []).map(({ file, line, message }) => `${file}:${line}: ${message}`)].join(
    "\n",
  );
}
