import type { Creature } from "../../core/creatures/creature.js";
import type { Needs } from "../../core/needs.js";
import type { Run } from "../scripts/run.js";
import type { Holder } from "../scripts/stage.js";

/** A long fight keeps this many runs that wrote something. The earliest matter most, as they hold the first values. */
const MAX_RUNS = 1000;

/** What the world or a player has come to know is no part of a fight. */
const isLocal = (holder: Holder) => holder !== "world" && !holder.creature?.isPlayer;

/**
 * When an NPC is reset, the scripts that its fight set off end, and their variables, cooldowns and `once` are as before.
 * One that has rewarded a player is left alone, or a reset would be a way to get the reward again.
 */
export function undoFightsOnReset({ population, scripts: { runner } }: Needs<"triggers">): void {
  const fighters = new WeakMap<Run, Creature>();
  const runsOf = new WeakMap<Creature, Run[]>();
  runner.started.on((run) => {
    const { owner, parent, script } = run;
    const isOfFight = script.trigger.isOfFight || (script.trigger.period && owner.creature?.isHeldBy("battle"));
    const npc = (parent && fighters.get(parent)) ?? (isOfFight ? owner.creature : undefined);
    if (!npc || npc.isPlayer || script.trigger.isEarned) return;
    const runs = runsOf.get(npc) ?? [];
    const last = runs.at(-1);
    if (last?.isOver && (!last.hasWrites || runs.length > MAX_RUNS)) runs.pop();
    runs.push(run);
    fighters.set(run, npc);
    runsOf.set(npc, runs);
  });
  population.reset.on((npc) => {
    const runs = runsOf.get(npc);
    if (!runs) return;
    runsOf.delete(npc);
    runner.interrupt((run) => fighters.get(run) === npc, "its owner's fight was reset");
    for (const run of runs.reverse()) if (run.changed !== "reward") run.undoWrites(isLocal);
  });
}
