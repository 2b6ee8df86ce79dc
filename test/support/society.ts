import { loadContent } from "../../server/index.js";
import { testWorld } from "../../server/testing/index.js";
import { field, SURE_HITS, worldFolder } from "./worlds.js";

/** `host#1` of the faction `town`, which thinks `opinion` of a new player, stands at (10, 10). */
export const townFolder = ({ opinion = 1500, host, town, player, rules, at = [11, 10], ...plan } = {}) =>
  worldFolder({
    rows: field(70, 21),
    start: [at],
    ...plan,
    world: { player, rules: { ...SURE_HITS, ...rules } },
    factions: { town: { "default opinion": opinion, ...town }, ...plan.factions },
    npcs: { host: { faction: "town", ...host }, ...plan.npcs },
    spawns: [{ npc: "host", at: [10, 10] }, ...(plan.spawns ?? [])],
  });

/** A player, and short ways to ask about them. */
export function visit(world, name, arrival) {
  const player = world.join(name, arrival);
  const page = () => player.zone.conversations.of(player.creature);
  const choices = () => page().choices.map(({ say }) => say);
  return Object.assign(player, {
    page,
    choices,
    pick: (words) => player.command(`choose ${choices().findIndex((say) => say.includes(words)) + 1}`),
    opinion: (faction = "town") => player.creature.sheet.story.opinions.get(faction),
    carried: () => [...player.bag.items].map(({ kind }) => kind),
    shift: (amount, faction = "town") =>
      player.zone.standings.change(player.creature, player.zone.standings.factions.get(faction), amount),
  });
}

export function town({ responders, seed = 1, ...plan } = {}) {
  const dir = townFolder(plan);
  const world = testWorld(loadContent(dir, { responders }), { seed });
  const said = (who = "host#1") => world.eventsOf("said", who).map(({ text }) => text);
  const fights = () => world.eventsOf("engaged").map(({ who, target }) => `${who} > ${target}`);
  return { dir, world, ann: visit(world, "ann"), said, fights };
}
