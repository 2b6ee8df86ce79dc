import assert from "node:assert/strict";
import { FileError } from "../../server/formats/files.js";
import { formatProblem } from "../../server/formats/problem.js";
import { loadBrain } from "../../server/loading/brains/load-brain.js";
import { Random } from "../../server/sim/core/random.js";
import { newChatMemory } from "../../server/sim/features/chat/aiml/memory.js";

export const category = (pattern, template, more = "") =>
  `<category><pattern>${pattern}</pattern>${more}<template>${template}</template></category>`;

/** The first category is on line 2. */
export const aiml = (...categories) => ["<aiml>", ...categories, "</aiml>"].join("\n");

/** Loads `{ name: content }`. Anything but text or bytes is read as JSON. A clause's key is its text. */
export function load(files, options = {}) {
  const bytes = (name) => {
    const content = files[name];
    if (content === undefined) throw new FileError(`"${name}" does not exist.`);
    return content instanceof Uint8Array ? content : Buffer.from(content.trim ? content : JSON.stringify(content));
  };
  return loadBrain(Object.keys(files), { bytes, clause: (_, key) => ({ key }), ...options });
}

export const hostWith = (overrides = {}) => ({
  random: new Random("1"),
  id: "ann",
  date: () => Date.UTC(2024, 1, 29, 15, 4, 5),
  property: () => undefined,
  read: () => undefined,
  allows: () => false,
  perform() {},
  ...overrides,
});

/** One player's conversation with a brain that must have loaded. */
export function talkTo({ brain, problems }, overrides = {}) {
  assert.ok(brain, problems.map(formatProblem).join("\n"));
  const memory = newChatMemory();
  const host = hostWith(overrides);
  const reply = (input) => brain.reply(input, memory, host);
  return { brain, memory, reply, say: (input) => reply(input).text };
}

/** Takes `{ pattern: template }`. */
export function bot(templates, files = {}, overrides = {}) {
  const categories = Object.entries(templates).map(([pattern, template]) => category(pattern, template));
  return talkTo(load({ "a.aiml": aiml(...categories), ...files }), overrides);
}
