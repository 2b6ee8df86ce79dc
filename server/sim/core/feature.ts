import type { z } from "zod";
import type { Behaviour } from "./behaviours/mind.js";
import type { Command } from "./commands/command.js";
import type { Creature, Traits } from "./creatures/creature.js";
import type { Definitions, Rules } from "./definitions.js";
import type { EventDefinition } from "./events.js";
import type { Load } from "./load.js";
import type { FeatureName, Features, Needs, Services } from "./needs.js";
import type { Steps } from "./steps.js";

/** What a reload has changed in a zone. */
export interface Reload {
  readonly before: Definitions;
  readonly after: Definitions;
  /** Those whose own file, race, class or faction has changed, with the traits that they had. */
  readonly rebased: ReadonlyMap<Creature, Traits>;
}

/** Each is called on the features in the order of their list, and `sleep` in the opposite order. */
export interface Lifecycle {
  /** Every feature is installed. */
  start?(): void;
  /** The zone is about to wake for the first time. Its facts are in place, and it has no NPCs yet. A zone from a snapshot is not opened again. */
  open?(): void;
  wake?(): void;
  sleep?(): void;
  /** The zone has its new content, and nothing has been changed to fit it yet. */
  beforeReload?(after: Definitions): void;
  /** The map, the spawns and the creatures fit the new content. */
  reload?(reload: Reload): void;
  /** All that a snapshot needs to carry on as if the zone had never stopped. `saving.ts` says what it may hold. */
  save?(): unknown;
  /** The creatures and the earlier features are back, and no activity is. The content may have been edited since. */
  restore?(saved: never): void;
  /** What to do here when any zone changes this variable of the world. Asking must change nothing. */
  responsesTo?(key: string): (() => void)[];
}

export interface Feature<Given = never, Service = object, Installed = never> {
  readonly name: string;
  /** The features that must come before it. It is given their services, and those of the features that they need. */
  readonly needs: readonly string[];
  /** Rooms rely on it, so it cannot be left out. */
  readonly isRequired?: boolean;
  /** What it adds to an NPC's file, to a personality's, and to the `player` and `rules` of the world's. */
  readonly keys?: { readonly [File in "npc" | "personality" | "player" | "rules"]?: z.ZodRawShape };
  /** A mistake that no one key of the rules shows. */
  readonly checkRules?: (rules: Rules) => { key: string; message: string } | undefined;
  /** Reads its files, and gives what it adds to the content. Called for each load, in the order of the list. */
  readonly load?: (load: Load) => Partial<Definitions> | Steps<Partial<Definitions>>;
  /** Reports the mistakes that no schema shows, once every feature has loaded. */
  readonly check?: ((load: Load) => void) | ((load: Load) => Steps);
  readonly events?: Readonly<Record<string, EventDefinition<unknown>>>;
  readonly commands?: readonly Command<Installed>[];
  /** Script triggers, conditions and actions. */
  readonly words?: readonly { readonly kind: string; readonly name: string }[];
  readonly behaviours?: readonly Behaviour[];
  /** Called once for each zone. */
  readonly install: (zone: Given) => Service & Lifecycle;
}

/** The compiler holds a feature to the needs and the service of its entry in `Features`. */
export const defineFeature = <Name extends FeatureName>(
  feature: { name: Name } & NoInfer<Feature<Needs<Name>, Features[Name]["service"], Services<Name>>>,
): Feature => feature as never;
