import type { Creature } from "../../core/creatures/creature.js";
import type { Needs } from "../../core/needs.js";
import type { Savable } from "../../core/saving.js";
import type { Value } from "../../core/variables.js";
import { looseKey } from "../../core/vocabulary.js";
import { SUMMONER } from "../scripts/creations.js";
import { ownerOfCreature } from "../scripts/locator.js";
import { placeKey } from "../scripts/memory.js";
import { type Run, undone } from "../scripts/run.js";
import { hasAction } from "../scripts/script.js";
import type { Holder } from "../scripts/stage.js";

/** A long fight keeps this many runs that wrote something. The earliest matter most, as they hold the first values. */
const MAX_RUNS = 1000;

/** A reset does not undo the variables of the world or of players. */
const isLocal = (holder: Holder) => holder !== "world" && !holder.creature?.isPlayer;

/** A variable of an NPC, or with a key of a place, and what it held before that NPC's fight. */
type Before = { place?: string; key: string; to?: Value };

/** Whether a run may be taken back after a crash, which keeps its gifts and what it owes. */
const isRevocable = ({ changed, undos, rest }: Run) =>
  changed !== "reward" && undos.length === 0 && !hasAction(rest, ({ changes, defer }) => !changes || Boolean(defer));

/** A crash ends every fight. An NPC that comes back from one is as if it had been reset, and its summons go. */
function resetAfterCrash(zone: Needs<"triggers">, runsOf: ReadonlyMap<Creature, readonly Run[]>): void {
  const { population, spawner, kernel, memory, locator } = zone;
  const toUndo = new WeakMap<Creature, Before[]>();
  population.recordParts.add<Before[]>("beforeFight", {
    save(npc) {
      const writes = runsOf.get(npc)?.flatMap((run) => (isRevocable(run) ? run.writes : []));
      if (!writes?.length) return undefined;
      const values = new Map<string, Before>();
      for (const write of writes.reverse()) {
        const { holder, key } = write;
        if (holder === "world" || holder.item || (holder.creature ?? npc) !== npc) continue;
        const place = holder.creature ? undefined : placeKey(holder);
        const { to } = values.get(`${place}/${key}`) ?? { to: memory.read(holder, key) };
        values.set(`${place}/${key}`, { place, key, to: undone(write, to) });
      }
      return [...values.values()];
    },
    restore: (npc, saved) => void (kernel.restoring || toUndo.set(npc, saved)),
  });
  memory.changed.on(({ holder }) => {
    if (holder === "world" || holder.creature || holder.item) return;
    // Later, since the run has yet to record its write.
    if (runsOf.size > 0)
      kernel.scheduler.after(0, () => {
        for (const [npc, runs] of runsOf) if (runs.some((run) => run.hasWrites)) spawner.noteChange(npc);
      });
  });
  population.arrived.on((npc) => {
    for (const { place, key, to } of toUndo.get(npc) ?? []) {
      const room = zone.definition.rooms.find(({ name }) => looseKey(name) === place);
      if (place && !room) continue;
      const holder = place === undefined ? ownerOfCreature(npc) : locator.ownerOfRoom(room);
      if (to === undefined) memory.erase(holder, key);
      else memory.write(holder, key, { to });
    }
    if (toUndo.delete(npc)) spawner.noteChange(npc);
    // A new summon is given this variable only after it has arrived.
    const summoner =
      npc.lastingId === undefined && !spawner.originOf(npc) && memory.read(ownerOfCreature(npc), SUMMONER);
    if (summoner) kernel.scheduler.after(0, () => population.npcs.has(`${summoner}`) && spawner.dismiss(npc));
  });
}

/**
 * When an NPC is reset, the scripts that its fight set off end, and their variables, cooldowns and `once` are as before.
 * One that has rewarded a player is left alone, or a reset would be a way to get the reward again.
 */
export function undoFightsOnReset(zone: Needs<"triggers">): Savable {
  const {
    population,
    spawner,
    scripts: { runner },
  } = zone;
  const fighters = new WeakMap<Run, Creature>();
  const runsOf = new Map<Creature, Run[]>();
  resetAfterCrash(zone, runsOf);
  runner.started.on((run) => {
    const { owner, parent, script } = run;
    const isOfFight = script.trigger.isOfFight || (script.trigger.period && owner.creature?.isHeldBy("battle"));
    const npc = (parent && fighters.get(parent)) ?? (isOfFight ? owner.creature : undefined);
    if (!npc?.present || npc.isPlayer || script.trigger.isEarned) return;
    const runs = runsOf.get(npc) ?? [];
    const last = runs.at(-1);
    if (last?.isOver && (!last.hasWrites || runs.length > MAX_RUNS)) runs.pop();
    runs.push(run);
    fighters.set(run, npc);
    runsOf.set(npc, runs);
  });
  population.gone.on((npc) => runsOf.delete(npc));
  population.reset.on((npc) => {
    const runs = runsOf.get(npc);
    if (!runs) return;
    runsOf.delete(npc);
    if (runs.some((run) => run.hasWrites)) spawner.noteChange(npc);
    runner.interrupt((run) => fighters.get(run) === npc, "its owner's fight was reset");
    for (const run of runs.reverse()) if (run.changed !== "reward") run.undoWrites(isLocal);
  });
  return {
    save: () => runsOf,
    restore(saved: typeof runsOf) {
      for (const [npc, runs] of saved) {
        runsOf.set(npc, runs);
        for (const run of runs) fighters.set(run, npc);
      }
    },
  };
}
