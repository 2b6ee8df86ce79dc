import { event } from "../../core/events.js";
import { defineFeature } from "../../core/feature.js";
import { keep } from "../../core/saving.js";
import { checkPlot } from "./checks.js";
import { loadPeople } from "./load.js";
import { People } from "./people.js";
import type { PeopleIndex } from "./person.js";
import { routineKeys } from "./routine.js";
import * as words from "./words.js";

const declaration = {
  name: "routines",
  needs: ["dialog"],
  keys: { npc: routineKeys },
  events: {
    /** An activity of a routine. */
    began: event<{ activity: string }>({ audience: "nobody", durable: false }),
  },
} as const;

declare module "../../core/needs.js" {
  interface Features {
    routines: Declared<typeof declaration, { people: People }>;
  }
}

declare module "../../core/definitions.js" {
  interface Definitions {
    people: PeopleIndex;
  }
}

/** People, who keep a daily routine across zones, and the plot that changes it. */
export const routinesFeature = defineFeature({
  ...declaration,
  words: Object.values(words),
  load: loadPeople,
  check: checkPlot,
  install(zone) {
    const people = new People(zone, zone.worldVariables);
    return {
      people,
      wake: () => people.wake(),
      sleep: () => people.sleep(),
      beforeReload: () => people.prune(),
      reload: () => people.reload(),
      ...keep({ people }),
      responsesTo: (key) => people.responsesTo(key),
    };
  },
});
