import { defineFeature } from "../../core/feature.js";
import { keep } from "../../core/saving.js";
import { Alarm, type Due } from "../../core/scheduler.js";
import type { Owner } from "../scripts/stage.js";
import type { Trigger } from "../scripts/word.js";
import { undoFightsOnReset } from "./fight-resets.js";
import { ScriptTimers } from "./script-timers.js";

const declaration = {
  name: "triggers",
  needs: ["players"],
} as const;

declare module "../../core/needs.js" {
  interface Features {
    triggers: Declared<typeof declaration>;
  }
}

/** Sets scripts off. It comes last, so that the game's own rules have dealt with whatever a script hears of. */
export const triggersFeature = defineFeature({
  ...declaration,
  install(zone) {
    const { kernel, population, inventories, bodies, locator, scripts, players, content } = zone;
    const timers = new ScriptTimers(zone);
    const listening = new Set<Trigger>();
    /** By the name of the trigger that has it. */
    const alarms = new Map<string, Alarm>();
    let [hasClocks, isAwake] = [false, false];
    const wind = (owners: () => readonly Owner[]) => hasClocks && isAwake && timers.wind(owners());
    // A trigger that nothing uses has no listener.
    const listen = () => {
      hasClocks = [...content.scripts.triggers.keys()].some(({ period }) => period);
      for (const trigger of content.scripts.triggers.keys()) {
        if (listening.has(trigger)) continue;
        listening.add(trigger);
        try {
          const alarm = trigger.listen?.(zone.whole(), (owners, occasion) =>
            scripts.runner.raise(trigger, owners, occasion),
          );
          if (alarm instanceof Alarm) alarms.set(trigger.name, alarm);
        } catch (error) {
          // Nothing hears the events of a zone that is still being made.
          kernel.scheduler.after(0, () => kernel.fail(locator.zoneOwner, `the trigger "${trigger.name}"`, error));
        }
      }
    };
    const parts = keep({ timers, fights: undoFightsOnReset(zone) });
    population.arrived.on((creature) => wind(() => locator.ownersOf(creature)));
    inventories.received.on(({ receiver }) => wind(() => locator.ownersOf(receiver)));
    bodies.changed.on((body) => wind(() => locator.ownersLyingWith(body)));
    players.leaving.on((player) => {
      scripts.runner.finishWhere(({ owner }) => owner.creature === player);
      if (hasClocks) timers.suspend(locator.ownersOf(player));
    });
    return {
      start: listen,
      save: () => [
        isAwake,
        parts.save(),
        new Map(Array.from(alarms, ([name, it]) => [name, kernel.scheduler.dueOf(it)])),
      ],
      restore(saved: [isAwake: boolean, parts: never, dues: Map<string, Due | undefined>]) {
        parts.restore(saved[1]);
        isAwake = saved[0];
        for (const [name, alarm] of alarms) {
          if (saved[2].has(name)) kernel.scheduler.resume(alarm, saved[2].get(name));
          else kernel.scheduler.schedule(alarm, kernel.now);
        }
        // For scripts that have been added or changed since.
        if (isAwake && hasClocks) kernel.scheduler.after(0, () => wind(() => locator.everyOwner()));
      },
      wake() {
        isAwake = true;
        wind(() => locator.everyOwner());
      },
      sleep() {
        isAwake = false;
        timers.stop();
      },
      // Before any new NPC appears, so that its `spawned` scripts are heard.
      beforeReload: listen,
      reload({ before, after, rebased }) {
        // Starting timers visits every owner, which a zone that does not use the changed file is spared.
        const hasNewTimedItem = [...after.scripts.items].some(
          ([id, own]) => before.items.get(id) !== after.items.get(id) && own.some(({ trigger }) => trigger.period),
        );
        const hasNewRooms = before.zones.get(zone.id)!.rooms !== zone.definition.rooms;
        if (rebased.size > 0 || hasNewTimedItem || hasNewRooms || before.world !== after.world)
          wind(() => locator.everyOwner());
      },
    };
  },
});
