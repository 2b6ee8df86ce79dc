import type { Creature } from "../../core/creatures/creature.js";
import type { Needs } from "../../core/needs.js";
import { Alarm } from "../../core/scheduler.js";
import type { Run } from "../scripts/run.js";
import { type Script, titleOf } from "../scripts/script.js";
import type { Holder, Owner } from "../scripts/stage.js";

interface Clock {
  owner: Owner;
  /** The script's value and the length of the day when the timer was set. If either changes, it is set again. */
  setting: string;
  alarm: Alarm;
}

/** One timer for each script that goes by the clock, on each owner, and none while the zone sleeps. */
export class ScriptTimers {
  /** By the identity of the owner, and then by the script's key, so that no script gets two timers. */
  private readonly clocks = new Map<Owner["identity"], Map<string, Clock>>();

  constructor(private readonly zone: Needs<"triggers">) {}

  wind(owners: readonly Owner[]): void {
    for (const owner of owners) {
      for (const script of this.zone.locator.scriptsOf(owner))
        if (script.trigger.period) this.startTimer(owner, script);
    }
  }

  /** For what leaves with a player. The next zone takes up each interval, so that reconnecting dodges no poison. */
  suspend(owners: readonly Owner[]): void {
    const { memory, kernel } = this.zone;
    for (const owner of owners) {
      const clocks = this.clocks.get(owner.identity);
      this.clocks.delete(owner.identity);
      for (const { key, trigger } of clocks ? this.zone.locator.scriptsOf(owner) : []) {
        const dueAt = clocks!.get(key)?.alarm.dueAt;
        if (dueAt !== undefined && !trigger.isByTimeOfDay)
          memory.write(owner, `wait:${key}`, { to: dueAt - kernel.now });
      }
      for (const { alarm } of clocks?.values() ?? []) alarm.cancel();
    }
  }

  stop(): void {
    for (const clocks of this.clocks.values()) for (const { alarm } of clocks.values()) alarm.cancel();
    this.clocks.clear();
  }

  private startTimer(owner: Owner, script: Script): void {
    const clocks = this.clocks.get(owner.identity) ?? new Map<string, Clock>();
    this.clocks.set(owner.identity, clocks);
    const { dayLength, startTime } = this.zone.day;
    const setting = JSON.stringify([script.trigger.name, script.value, dayLength, startTime]);
    const known = clocks.get(script.key);
    const clock: Clock = known ?? { owner, setting: "", alarm: new Alarm(() => this.ring(clock, script.key)) };
    clocks.set(script.key, clock);
    clock.owner = owner;
    if (clock.setting === setting) return;
    clock.setting = setting;
    const left = this.zone.memory.read(owner, `wait:${script.key}`);
    this.zone.memory.erase(owner, `wait:${script.key}`);
    this.schedule(clock, script, Number(left ?? Number.POSITIVE_INFINITY));
  }

  /** A timer whose owner or script has gone finds that out here, and ends. */
  private ring(clock: Clock, key: string): void {
    const owner = this.zone.locator.refresh(clock.owner);
    const script =
      owner && this.zone.locator.scriptsOf(owner).find((script) => script.key === key && script.trigger.period);
    if (owner && script) {
      clock.owner = owner;
      this.schedule(clock, script);
      this.zone.scripts.runner.startScript(script, owner);
      return;
    }
    const clocks = this.clocks.get(clock.owner.identity);
    if (clocks?.delete(key) && clocks.size === 0) this.clocks.delete(clock.owner.identity);
  }

  private schedule({ alarm, owner }: Clock, script: Script, longest = Number.POSITIVE_INFINITY): void {
    const { kernel } = this.zone;
    const period = kernel.guard(owner, titleOf(script), () => script.trigger.period!(script.value, this.zone.whole()));
    if (period !== undefined)
      kernel.scheduler.schedule(alarm, kernel.now + Math.max(10, Math.min(period || 0, longest)));
  }
}

/** A long fight keeps this many runs that wrote something. The earliest matter most, as they hold the first values. */
const MAX_RUNS = 1000;

/** A reset does not undo the variables of the world or of players. */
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
