import { ifAllowed } from "./storage.js";

/** A character that this browser can play with no password. */
export interface Remembered {
  name: string;
  token: string;
  isGuest: boolean;
  playedAt: number;
}

// One key for each, so that two tabs never write over each other's character.
const PREFIX = "populace.character.";
const TAB_KEY = "populace.playing";

function read(key: string): Remembered[] {
  const found: Partial<Remembered> | undefined = ifAllowed(() => JSON.parse(localStorage.getItem(key) ?? ""));
  return typeof found?.name === "string" && typeof found.token === "string" ? [found as Remembered] : [];
}

/** The last one played comes first. */
export const allRemembered = (): Remembered[] =>
  (ifAllowed(() => Object.keys(localStorage)) ?? [])
    .filter((key) => key.startsWith(PREFIX))
    .flatMap(read)
    .sort((one, other) => other.playedAt - one.playedAt);

export const recall = (wanted: string): Remembered | undefined =>
  allRemembered().find(({ name }) => name.toLowerCase() === wanted.toLowerCase());

export function remember(character: Omit<Remembered, "playedAt">): void {
  const key = PREFIX + character.name;
  ifAllowed(() => localStorage.setItem(key, JSON.stringify({ ...character, playedAt: Date.now() })));
  ifAllowed(() => sessionStorage.setItem(TAB_KEY, character.name));
}

export const forget = (name: string) => void ifAllowed(() => localStorage.removeItem(PREFIX + name));

export const nameInAddress = () => new URLSearchParams(location.search).get("name")?.trim() || undefined;

/** Whom this tab was playing before it was reloaded. */
export const nameInTab = () => ifAllowed(() => sessionStorage.getItem(TAB_KEY)) ?? undefined;

/** After this, a reload shows the title screen. */
export function releaseTab(): void {
  const address = new URL(location.href);
  address.searchParams.delete("name");
  history.replaceState(null, "", address);
  ifAllowed(() => sessionStorage.removeItem(TAB_KEY));
}
