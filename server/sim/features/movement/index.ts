import type { Turn } from "../../core/behaviours/turns.js";
import type { Creature } from "../../core/creatures/creature.js";
import { event } from "../../core/events.js";
import { defineFeature } from "../../core/feature.js";
import { keep } from "../../core/saving.js";
import { approach, attemptEachStep, enter, goto, step, stop } from "./commands.js";
import { Doors } from "./doors.js";
import * as roomWords from "./room-words.js";
import * as words from "./words.js";

const declaration = {
  name: "movement",
  needs: ["scripts"],
  events: {
    faced: event<{ direction: string }>({ audience: "nobody", durable: false }),
  },
} as const;

declare module "../../core/needs.js" {
  interface Features {
    movement: Declared<typeof declaration, { doors: Doors; walkQueues: Map<Creature, Turn[]> }>;
  }
}

/** Walking by command or by script, and doors. */
export const movementFeature = defineFeature({
  ...declaration,
  commands: [goto, step, stop, enter, approach],
  words: [words, roomWords].flatMap(Object.values),
  install(zone) {
    // A step that a script prevents approaches no door.
    const stepping = attemptEachStep(zone);
    const doors = new Doors(zone.walks, zone.population);
    doors.use(zone.definition.doors);
    zone.reshaped.on(() => doors.use(zone.definition.doors));
    const walkQueues = new Map<Creature, Turn[]>();
    return {
      doors,
      walkQueues,
      ...stepping,
      ...keep({ doors, walkQueues }),
      beforeReload() {
        // The old doors come off the old map, and the new ones go on whichever map there is to be.
        if (zone.space.map.equals(zone.definition.terrain)) doors.use(zone.definition.doors);
        else doors.clear();
      },
    };
  },
});
