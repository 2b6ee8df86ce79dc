import { event } from "../../core/events.js";
import { defineFeature } from "../../core/feature.js";
import { keep } from "../../core/saving.js";
import { scriptKeys } from "../../core/vocabulary.js";
import { checkScripts } from "./checks.js";
import { measureConditions } from "./conditions.js";
import { keepVariables } from "./facts.js";
import { Locator } from "./locator.js";
import { ScriptMemory } from "./memory.js";
import { referencesIn } from "./references.js";
import type { ScriptIndex } from "./script.js";
import { Scripts } from "./scripts.js";
import { scriptRules } from "./stage.js";
import * as commandsWords from "./words/commands.js";
import * as creaturesWords from "./words/creatures.js";
import * as speechWords from "./words/speech.js";
import * as timeWords from "./words/time.js";
import * as variablesWords from "./words/variables.js";

const declaration = {
  name: "scripts",
  needs: ["combat"],
  keys: { npc: scriptKeys, rules: scriptRules },
  events: {
    echoed: event<{ text: string; heardBy: string[] }>({ audience: "onlookers", durable: false }),
  },
} as const;

declare module "../../core/needs.js" {
  interface Features {
    scripts: Declared<typeof declaration, { memory: ScriptMemory; locator: Locator; scripts: Scripts }>;
  }
}

declare module "../../core/definitions.js" {
  interface Definitions {
    scripts: ScriptIndex;
  }
}

/** The builder's triggers, conditions and actions, and the variables that they keep. */
export const scriptsFeature = defineFeature({
  ...declaration,
  words: [measureConditions, speechWords, creaturesWords, timeWords, commandsWords, variablesWords].flatMap(
    Object.values,
  ),
  check: checkScripts,
  install(zone) {
    const memory = new ScriptMemory(zone.worldVariables);
    const locator = new Locator(zone);
    const scripts = new Scripts(zone.with({ memory }), locator);
    zone.references.push(...referencesIn(zone.with({ locator })));
    keepVariables(zone.with({ memory }));
    return {
      ...keep({ places: memory.ofPlaces, created: scripts.created, runner: scripts.runner }),
      memory,
      locator,
      scripts,
      beforeReload: (after) => scripts.interruptAllBut(after.scripts),
    };
  },
});
