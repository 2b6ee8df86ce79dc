import { createNpcs } from "../../server/core/index.js";
import { afterTest } from "../support/cleanup.js";
import { field } from "../support/worlds.js";

/** A field of 60 by 20 with each NPC at its `at`. */
export function contentOf(npcs = {}, rest = {}) {
  return {
    grid: field(60, 20),
    npcs: Object.fromEntries(Object.entries(npcs).map(([id, { at, count, ...keys }]) => [id, { name: id, ...keys }])),
    spawns: Object.entries(npcs).flatMap(([npc, { at, count }]) =>
      at ? [count ? { npc, area: at, count } : { npc, at }] : [],
    ),
    ...rest,
  };
}

/** NPCs that are closed after the test. */
export function openNpcs(options) {
  const npcs = createNpcs({ seed: 1, ...options });
  afterTest(() => npcs.close());
  return npcs;
}

export function heard(npcs, type) {
  const events = [];
  npcs.on(type, (event) => events.push(event));
  return events;
}

/** Collects what is logged as an error or a warning during the test. */
export function logged() {
  const [{ error, warn }, lines] = [console, []];
  console.error = console.warn = (line) => lines.push(line);
  afterTest(() => Object.assign(console, { error, warn }));
  return lines;
}

/** Ann, with a bag of the game's own, which refuses the changes that `refuses` picks. */
export function withInventory(content, bag, { throws = false, ...options } = {}) {
  const bags = { ann: bag, bob: {} };
  const game = { bag, bags, calls: [], refuses: () => false };
  function change(id, item, count) {
    game.calls.push([item, count]);
    if (game.refuses(item, count, id)) {
      if (throws) throw new Error("No.");
      return false;
    }
    bags[id][item] = (bags[id][item] ?? 0) + count;
    if (bags[id][item] === 0) delete bags[id][item];
  }
  const npcs = openNpcs({ content, inventory: { contents: (id) => bags[id], change }, ...options });
  const dialogs = heard(npcs, "dialog");
  npcs.setPlayer("ann", { x: 5, y: 5 });
  const pick = (words) => npcs.choose("ann", dialogs.at(-1).dialog.choices.findIndex((say) => say.includes(words)) + 1);
  return Object.assign(game, { npcs, pick, run: (line) => npcs.command("ann", line) });
}
