import { z } from "zod";
import type { Mind } from "../../core/behaviours/mind.js";
import { FULL } from "../../core/creatures/sheet.js";
import { tilesApart } from "../../core/space/geometry.js";
import { bounds, fits } from "../../core/vocabulary.js";
import { creaturesInSight } from "../combat/targeting.js";

const SIGHT = 8;

export const measure = z.enum([
  "health",
  "missingHealth",
  "spellPoints",
  "movePoints",
  "enemies",
  "allies",
  "allyHealth",
  "players",
  "playerDistance",
  "targetHealth",
  "targetDistance",
  "homeDistance",
]);
type Measure = z.output<typeof measure>;

const now = ({ zone }: Mind) => zone.kernel.now;
const targetOf = ({ npc, zone }: Mind) => zone.fights.targetOf(npc);
const seen = ({ npc, zone }: Mind) =>
  creaturesInSight(zone, npc, SIGHT).filter((other) => other !== npc && !other.isHidden);
const allies = (mind: Mind) => seen(mind).filter((other) => mind.npc.isAllyOf(other));
const least = (values: number[]) => (values.length > 0 ? Math.min(...values) : undefined);

/** What a decision in data can ask about. A measure of someone who is not there has no value. */
const MEASURES: Record<Measure, (mind: Mind) => number | undefined> = {
  health: (mind) => mind.npc.health.at(now(mind)),
  missingHealth: (mind) => FULL - mind.npc.health.at(now(mind)),
  spellPoints: (mind) => mind.npc.sheet.sp.at(now(mind)),
  movePoints: (mind) => mind.npc.sheet.mp.at(now(mind)),
  enemies: ({ npc, zone }) => zone.fights.threatTo(npc).size,
  allies: (mind) => allies(mind).length,
  allyHealth: (mind) => least(allies(mind).map(({ health }) => health.at(now(mind)))),
  players: (mind) => seen(mind).filter(({ isPlayer }) => isPlayer).length,
  playerDistance: (mind) => least(seen(mind).flatMap((other) => (other.isPlayer ? tilesApart(mind.npc, other) : []))),
  targetHealth: (mind) => targetOf(mind)?.health.at(now(mind)),
  targetDistance: (mind) => least([targetOf(mind)].flatMap((target) => (target ? tilesApart(mind.npc, target) : []))),
  homeDistance: ({ npc }) => tilesApart(npc, npc.home),
};

export const measured = (name: z.output<typeof measure>, mind: Mind) => MEASURES[name](mind);

export const condition = z.partialRecord(measure, bounds);

/** Every measure that a condition names must equal its number, or be within its bounds. */
export const holds = (tests: z.output<typeof condition>, mind: Mind) =>
  Object.entries(tests).every(([name, test]) => fits(measured(name as z.output<typeof measure>, mind), test));
