import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

export const PAGE = readFileSync("docs/protocol.md", "utf8");

/** The text under a heading, up to the next heading. */
export function section(title) {
  const [, text] = new RegExp(`^#+ ${title}\\n(.*?)(?=^#|$(?!\\n))`, "ms").exec(PAGE) ?? [];
  assert.ok(text, `docs/protocol.md has no section "${title}"`);
  return text;
}

/** The cells of a section's last table, without its head. */
export function rowsOf(title) {
  const lines = section(title)
    .match(/(^\|.*\n)+/gm)
    .at(-1)
    .trim()
    .split("\n")
    .slice(2);
  return lines.map((line) =>
    line
      .split("|")
      .slice(1, -1)
      .map((cell) => cell.trim()),
  );
}

export const quotedIn = (text) => [...text.matchAll(/`(.+?)`/g)].map(([, word]) => word);

export const blockOf = (title, language) => new RegExp(`^\`{3}${language}\\n(.*?)^\`{3}`, "ms").exec(section(title))[1];

/** Runs a section's JavaScript as a module. It can import the Colyseus SDK and no other package. */
export function moduleOf(title) {
  const linked = blockOf(title, "js").replace('"@colyseus/sdk"', JSON.stringify(import.meta.resolve("@colyseus/sdk")));
  return import(`data:text/javascript,${encodeURIComponent(linked)}`);
}
