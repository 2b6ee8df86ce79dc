import { LIVE_LIMITS, type Order, type Receipt } from "../../protocol/editor-live.js";
import type { Creature } from "../../sim/core/creatures/creature.js";
import type { Definitions } from "../../sim/core/definitions.js";
import { spaced } from "../../sim/core/vocabulary.js";
import type { Zone } from "../../sim/zone.js";

/** An order that cannot be carried out, with a sentence for the builder. */
export class Declined extends Error {}

type Of<Deed> = Extract<Order, { do: Deed }>;

export function spawn(zone: Zone, content: Definitions, { npc, at: [x, y] }: Of<"spawn">): Receipt {
  const { terrain } = zone.space;
  if (!content.npcs.has(npc)) throw new Declined(`There is no NPC "${npc}".`);
  if (content.people.byKind.has(npc)) throw new Declined(`"${npc}" is a person, of whom there is only one.`);
  if (!terrain.isOpen(x, y)) throw new Declined(`Nobody can stand at ${x}, ${y}.`);
  let made: Creature | undefined;
  try {
    made = zone.spawner.summon(npc, terrain.spotAt(x, y), LIVE_LIMITS.spawnSeconds);
  } catch (error) {
    throw new Declined(`It cannot be spawned: ${(error as Error).message}.`);
  }
  if (!made) throw new Declined(`There is no room near ${x}, ${y}.`);
  return { message: `Spawned ${made.id} at ${made.x}, ${made.y}.`, id: made.id };
}

/** Raises a script's trigger with that script's value, for its owner alone. Conditions, chance and cooldowns apply. */
export function fire({ locator, population, scripts }: Zone, order: Of<"fire">): Receipt {
  const owner = locator.everyOwner().find(({ id }) => id === order.owner);
  const script = owner && locator.scriptsOf(owner).find(({ key }) => key === order.script);
  if (!script) throw new Declined("That script, or its owner, is no longer here.");
  const cause = population.get(order.cause ?? "");
  if (order.cause !== undefined && !cause) throw new Declined(`${order.cause} is no longer here.`);
  const matches = (value: unknown) => JSON.stringify(value) === JSON.stringify(script.value);
  scripts.runner.raise(script.trigger, [owner], { cause, matches });
  return { message: `Fired “${spaced(script.trigger.name)}” for ${owner.id}.` };
}
