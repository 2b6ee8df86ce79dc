import { LIVE_LIMITS, type LiveCommand, type LiveResult } from "../../protocol/editor-live.js";
import type { Creature } from "../../sim/core/creatures/creature.js";
import type { Definitions } from "../../sim/core/definitions.js";
import { spaced } from "../../sim/core/vocabulary.js";
import type { Zone } from "../../sim/zone.js";

/** The editor's command cannot be carried out. The message is for the builder. */
export class LiveCommandError extends Error {}

type Of<Kind> = Extract<LiveCommand, { do: Kind }>;

export function spawn(zone: Zone, content: Definitions, { npc, at: [x, y] }: Of<"spawn">): LiveResult {
  const { terrain } = zone.space;
  if (!content.npcs.has(npc)) throw new LiveCommandError(`There is no NPC "${npc}".`);
  if (content.people.byKind.has(npc)) throw new LiveCommandError(`"${npc}" is a person, of whom there is only one.`);
  if (!terrain.isOpen(x, y)) throw new LiveCommandError(`Nobody can stand at ${x}, ${y}.`);
  let made: Creature | undefined;
  try {
    made = zone.spawner.summon(npc, terrain.spotAt(x, y), LIVE_LIMITS.spawnSeconds);
  } catch (error) {
    throw new LiveCommandError(`It cannot be spawned: ${(error as Error).message}.`);
  }
  if (!made) throw new LiveCommandError(`There is no room near ${x}, ${y}.`);
  return { message: `Spawned ${made.id} at ${made.x}, ${made.y}.`, id: made.id };
}

/** Raises a script's trigger with that script's value, for its owner alone. Conditions, chance and cooldowns apply. */
export function fire({ locator, population, scripts }: Zone, order: Of<"fire">): LiveResult {
  const owner = locator.everyOwner().find(({ id }) => id === order.owner);
  const script = owner && locator.scriptsOf(owner).find(({ key }) => key === order.script);
  if (!script) throw new LiveCommandError("That script, or its owner, is no longer here.");
  const cause = population.get(order.cause ?? "");
  if (order.cause !== undefined && !cause) throw new LiveCommandError(`${order.cause} is no longer here.`);
  const matches = (value: unknown) => JSON.stringify(value) === JSON.stringify(script.value);
  scripts.runner.raise(script.trigger, [owner], { cause, matches });
  return { message: `Fired “${spaced(script.trigger.name)}” for ${owner.id}.` };
}

/** An NPC that a builder controls from the editor. Unlike an operator, the builder has no character in the zone. */
export class EditorPossession {
  private held?: Creature;
  private readonly possessor: { id: string };

  constructor(
    private readonly zone: Zone,
    builder: string,
  ) {
    // No player can have this name, so none is sent what the NPC hears.
    this.possessor = { id: `${builder} (editor)` };
  }

  get puppet(): Creature | undefined {
    return this.held?.present ? this.held : undefined;
  }

  possess(id: string): LiveResult {
    const { population, possessions } = this.zone;
    const npc = population.npcs.get(id);
    if (!npc) throw new LiveCommandError(`${id} is no longer here.`);
    if (npc.possessor !== undefined) throw new LiveCommandError(`${id} is possessed already, by ${npc.possessor}.`);
    this.release();
    this.held = npc;
    possessions.seize(npc, this.possessor);
    return { message: `You possess ${id}.` };
  }

  command(line: string): LiveResult {
    const { puppet } = this;
    if (!puppet) throw new LiveCommandError("You possess nobody.");
    const outcome = this.zone.run(puppet, line);
    if (!outcome.ok) throw new LiveCommandError(outcome.message);
    return { message: `${puppet.id}: ${line}` };
  }

  release(): LiveResult {
    const { puppet } = this;
    this.held = undefined;
    if (!puppet) return { message: "You possess nobody." };
    this.zone.possessions.free(puppet, this.possessor);
    return { message: `${puppet.id} has its own mind again.` };
  }
}
