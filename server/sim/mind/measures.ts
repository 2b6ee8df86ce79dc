import { z } from "zod";
import { FULL } from "../body/vital.js";
import { creaturesInSight } from "../combat/arena.js";
import { bounds, fits } from "../kernel/vocabulary.js";
import { tilesApart } from "../space/geometry.js";
import type { Mind } from "./mind.js";

const SIGHT = 8;

const now = ({ surroundings }: Mind) => surroundings.kernel.now;
const targetOf = ({ npc, surroundings }: Mind) => surroundings.fights.targetOf(npc);
const seen = ({ npc, surroundings }: Mind) =>
  creaturesInSight(surroundings, npc, SIGHT).filter((other) => other !== npc && !other.isHidden);
const allies = (mind: Mind) => seen(mind).filter((other) => mind.npc.isAllyOf(other));
const least = (values: number[]) => (values.length > 0 ? Math.min(...values) : undefined);

/** What a decision in data can ask about. A measure of someone who is not there has no value. */
const MEASURES = {
  health: (mind) => mind.npc.health.at(now(mind)),
  missingHealth: (mind) => FULL - mind.npc.health.at(now(mind)),
  spellPoints: (mind) => mind.npc.sheet.sp.at(now(mind)),
  movePoints: (mind) => mind.npc.sheet.mp.at(now(mind)),
  enemies: ({ npc, surroundings }) => surroundings.fights.threatTo(npc).size,
  allies: (mind) => allies(mind).length,
  allyHealth: (mind) => least(allies(mind).map(({ health }) => health.at(now(mind)))),
  players: (mind) => seen(mind).filter(({ isPlayer }) => isPlayer).length,
  playerDistance: (mind) => least(seen(mind).flatMap((other) => (other.isPlayer ? tilesApart(mind.npc, other) : []))),
  targetHealth: (mind) => targetOf(mind)?.health.at(now(mind)),
  targetDistance: (mind) => least([targetOf(mind)].flatMap((target) => (target ? tilesApart(mind.npc, target) : []))),
  homeDistance: ({ npc }) => tilesApart(npc, npc.home),
} satisfies Record<string, (mind: Mind) => number | undefined>;

export const measure = z.enum(Object.keys(MEASURES) as (keyof typeof MEASURES)[]);

export const measured = (name: z.output<typeof measure>, mind: Mind) => MEASURES[name](mind);

export const condition = z.partialRecord(measure, bounds);

/** Every measure that a condition names must equal its number, or be within its bounds. */
export const holds = (tests: z.output<typeof condition>, mind: Mind) =>
  Object.entries(tests).every(([name, test]) => fits(measured(name as z.output<typeof measure>, mind), test));
