import type { Decision } from "../../core/behaviours/mind.js";
import type { Traits } from "../../core/creatures/creature.js";
import { defineFeature } from "../../core/feature.js";
import { compileDecision, decisionKeys, withDecisions } from "./decisions.js";
import { loadDecisions } from "./load.js";

const declaration = {
  name: "decisions",
  needs: ["wandering"],
  keys: { npc: decisionKeys },
} as const;

declare module "../../core/needs.js" {
  interface Features {
    decisions: Declared<typeof declaration>;
  }
}

/** What content or a game's code has an NPC decide, besides its built-in behaviours. */
export const decisionsFeature = defineFeature({
  ...declaration,
  load: loadDecisions,
  install(zone) {
    const { kernel, minds, population, content, handleOf } = zone;
    // NPCs of one kind share their decisions until a game changes them.
    const compiled = new WeakMap<Traits["decisions"], readonly Decision[]>();
    minds.decisionsOf = ({ decisions }) => {
      if (!compiled.has(decisions)) {
        const own = decisions.map((each) => compileDecision(each, content));
        compiled.set(decisions, withDecisions(own, minds.behaviours));
      }
      return compiled.get(decisions)!;
    };
    population.created.on((npc) => {
      const { setup } = npc.traits;
      if (setup) kernel.guard(npc, "a setup hook", () => setup(handleOf(npc)));
    });
    return {};
  },
});
