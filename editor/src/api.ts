import { type DraftOwner, type EditRefused, OWNER_HEADER } from "../../server/protocol/editor.js";

const TOKEN_KEY = "populace-editor-token";
const UNREACHABLE = "The server cannot be reached. Try again in a moment.";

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

/** Fires `change` on signing in or out, in any tab. If the server ended the sign-in, its `detail` says why. */
export const account = new EventTarget();
window.addEventListener("storage", ({ key }) => key === TOKEN_KEY && account.dispatchEvent(new CustomEvent("change")));

let ownerId: string | undefined;

function keepToken(next: string | undefined, reason?: string): void {
  if (next) localStorage.setItem(TOKEN_KEY, next);
  else localStorage.removeItem(TOKEN_KEY);
  account.dispatchEvent(new CustomEvent("change", { detail: reason }));
}

async function refusalIn(response: Response): Promise<EditRefused> {
  const type = response.headers.get("Content-Type");
  if (type?.includes("json")) return response.json();
  if (type?.includes("text/plain")) return { message: await response.text() };
  // A proxy's page of HTML.
  if (response.status === 413) return { message: "That is too large for the server's proxy. Tell the operator." };
  return { message: UNREACHABLE };
}

/** For a reply that is not JSON, such as a picture or a stream. `route` follows `/api/editor`. */
export async function request(route: string, init: RequestInit = {}): Promise<Response> {
  const headers = new Headers(init.headers);
  const sent = token();
  if (sent) headers.set("Authorization", `Bearer ${sent}`);
  if (ownerId) headers.set(OWNER_HEADER, ownerId);
  const response = await fetch(`/api/editor${route}`, { ...init, headers }).catch((error: unknown) => {
    throw init.signal?.aborted ? error : new Refused(0, { message: UNREACHABLE });
  });
  if (response.ok) return response;
  const reply = await refusalIn(response);
  // With 403 the account has lost its role, and the way on is to sign in with another.
  if ([401, 403].includes(response.status) && sent && sent === token()) keepToken(undefined, reply.message);
  throw new Refused(response.status, reply);
}

export async function get<Reply>(route: string, query?: Record<string, string>, signal?: AbortSignal): Promise<Reply> {
  return (await request(query ? `${route}?${new URLSearchParams(query)}` : route, { signal })).json();
}

export async function post<Reply>(route: string, body: object, signal?: AbortSignal): Promise<Reply> {
  const headers = { "Content-Type": "application/json" };
  return (await request(route, { method: "POST", headers, body: JSON.stringify(body), signal })).json();
}

/** From now on, the server refuses this page its files if it comes to serve another world or account. */
export async function fetchOwner(): Promise<DraftOwner> {
  const owner = await get<DraftOwner>("/owner");
  ownerId = owner.id;
  return owner;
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
