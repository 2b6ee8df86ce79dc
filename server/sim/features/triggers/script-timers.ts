import type { Needs } from "../../core/needs.js";
import type { Saved } from "../../core/saving.js";
import { Alarm, type Due } from "../../core/scheduler.js";
import { type Script, titleOf } from "../scripts/script.js";
import type { Owner } from "../scripts/stage.js";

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

  save() {
    const { scheduler } = this.zone.kernel;
    const saved: [owner: Owner, key: string, setting: string, due: Due | undefined][] = [];
    for (const clocks of this.clocks.values())
      for (const [key, { owner, setting, alarm }] of clocks) saved.push([owner, key, setting, scheduler.dueOf(alarm)]);
    return saved;
  }

  restore(saved: Saved<ScriptTimers>): void {
    for (const [owner, key, setting, due] of saved)
      this.zone.kernel.scheduler.resume(Object.assign(this.clockOf(owner, key), { setting }).alarm, due);
  }

  private clockOf(owner: Owner, key: string): Clock {
    const clocks = this.clocks.get(owner.identity) ?? new Map<string, Clock>();
    const clock: Clock = clocks.get(key) ?? { owner, setting: "", alarm: new Alarm(() => this.ring(clock, key)) };
    this.clocks.set(owner.identity, clocks.set(key, clock));
    return clock;
  }

  private startTimer(owner: Owner, script: Script): void {
    const { dayLength, startTime } = this.zone.day;
    const setting = JSON.stringify([script.trigger.name, script.value, dayLength, startTime]);
    const clock = this.clockOf(owner, script.key);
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
