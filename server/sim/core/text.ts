import { prose } from "./vocabulary.js";

export const SCOPES = ["self", "player", "place", "zone", "world"] as const;
export const NAMES = ["self", "player", "cause", "enemy", "target", "place", "zone", "time"] as const;
export const PLACEHOLDER = /\{([^{}]+)\}/g;
export const VARIABLE = new RegExp(`^(${SCOPES.join("|")})\\.[\\p{L}\\p{N} _-]+$`, "iu");

const isPlaceholder = (word: string) => VARIABLE.test(word) || NAMES.some((name) => name === word.toLowerCase());

/** Text that can hold names, such as `{player}`, and variables, such as `{world.deaths}`. */
export const text = prose
  .refine(
    (words) => [...words.matchAll(PLACEHOLDER)].every(([, word]) => isPlaceholder(word!)),
    `can hold only ${NAMES.map((name) => `{${name}}`).join(", ")}, and variables such as {player.visits}`,
  )
  .meta({ mentions: "text" });

/** Control characters and direction overrides could make text pose as something else in a log or a terminal. */
export const plainLine = (line: string) => line.replace(/[\p{Cc}\p{Cs}\s\u202a-\u202e\u2066-\u2069]+/gu, " ").trim();
