import { connect, type Game, JoinError, type JoinRequest } from "../protocol.js";
import { forget, nameInAddress, nameInTab, recall, releaseTab, remember } from "./remembered.js";
import { Session } from "./session.js";

const PAGE_MS = 5000;
const RETRY_MS = 2000;

/** With a token it goes on as that character, with a password it signs in, and with neither it makes a guest. */
export type WayIn = Pick<JoinRequest, "name" | "password" | "token">;

/** How to join without asking: by the name in the address, or as the character that this tab was playing. */
export function knownWayIn(): WayIn | undefined {
  const name = nameInAddress();
  return recall(name ?? nameInTab() ?? "") ?? (name ? { name } : undefined);
}

export const takesGuests = async (): Promise<boolean> => (await (await fetch("/api/join")).json()).guests !== false;

const keep = ({ id, token, account }: Game) => remember({ name: id, token, isGuest: account.isGuest });

export async function join({ name, password, token }: WayIn): Promise<Session> {
  try {
    const request = token ? { token } : { name, password, exactName: true };
    const game = await connect(location.origin, request, { rejoinSeconds: Infinity });
    keep(game);
    return new Session(game);
  } catch (error) {
    if (token && name && error instanceof JoinError && error.status === 401) forget(name);
    releaseTab();
    throw error;
  }
}

export async function setPassword(game: Game, password: string, current?: string): Promise<void> {
  await game.setPassword(password, current);
  keep(game);
}

/** The browser still remembers the character. */
export async function leave(game: Game): Promise<void> {
  await checkPage();
  await game.leave();
  showTitle();
}

export async function signOut(game: Game): Promise<void> {
  await game.signOut();
  forget(game.id);
  showTitle();
}

/** A reload that fails leaves the browser's own error page, from which nothing tries again. */
async function checkPage(): Promise<void> {
  const { ok, statusText } = await fetch("/", {
    method: "HEAD",
    cache: "no-store",
    signal: AbortSignal.timeout(PAGE_MS),
  });
  if (!ok) throw new Error(statusText);
}

/** Loads the page again as soon as the server can send it. */
export function rejoin(): void {
  checkPage().then(
    () => location.reload(),
    () => setTimeout(rejoin, RETRY_MS),
  );
}

function showTitle(): void {
  releaseTab();
  location.reload();
}

/** A refusal comes in the server's own words, which say what to do and how long to wait. */
export const explain = (failure: unknown) =>
  failure instanceof JoinError || (failure instanceof Error && "waitingFor" in failure)
    ? failure.message
    : "The game cannot be reached just now. Try again in a moment.";
