import { z } from "zod";
import { bounds, fits, reference, seconds } from "../../../core/vocabulary.js";
import { destroyItem, markSummon } from "../creations.js";
import { hasSpawned } from "../history.js";
import { crowd, findCrowd, presentCause } from "../targets.js";
import { count, localDestination } from "../values.js";
import { defineAction, defineCondition, defineTrigger } from "../word.js";

export const spawnedTrigger = defineTrigger({
  name: "spawned",
  args: z.never().optional(),
  sentence: "When it appears.",
  owners: ["creature"],
  listen({ population, locator, memory }, raise) {
    population.arrived.on((npc) => {
      if (!npc.isPlayer) raise(locator.ownersOf(npc).filter((owner) => !owner.item && !hasSpawned(memory, owner)));
    });
  },
});

export const levelCondition = defineCondition({
  name: "level",
  args: bounds,
  sentence: "Their level is {value}: a number, or `{ above, below }`.",
  isAboutSomeone: true,
  test: (wanted, { subject }) => fits(subject.level, wanted),
});

export const raceCondition = defineCondition({
  name: "race",
  args: reference("races"),
  sentence: "Their race is {value}.",
  isAboutSomeone: true,
  test: (race, { subject }) => subject.traits.race === race,
});

export const nearCondition = defineCondition({
  name: "near",
  args: z.union([crowd.shape.who.transform((who) => ({ who, count: 1 })), crowd.extend({ count })]),
  sentence: "{value} is near the script's owner: `player`, `anyone` or an NPC, or `{ who, within, in, count }`.",
  test: (wanted, cue) => findCrowd(cue, wanted).length >= wanted.count,
});

const details = z.strictObject({
  npc: reference("npcs").meta({ mentions: "npc" }),
  count,
  at: localDestination.optional(),
  attack: z.boolean().default(false),
  lasts: seconds.default(600),
});

export const createMobileAction = defineAction({
  name: "createMobile",
  changes: "world",
  isService: true,
  args: z.union([
    reference("npcs")
      .meta({ mentions: "npc" })
      .transform((npc) => details.parse({ npc })),
    details,
  ]),
  sentence:
    "Create the NPC {value} nearby, or `{ npc, count, at, attack, lasts }`. With `attack` it sets on whoever set the script off. It goes after `lasts` seconds (600), once out of a fight. One that an NPC creates in a fight goes when that NPC resets.",
  run({ npc, count, at, attack, lasts }, act) {
    const { stage, owner } = act;
    const spot = at === undefined ? owner.spot : stage.locator.locate(at).spot;
    for (let made = 0; made < count; made++) {
      const created = stage.spawner.summon(npc, spot, lasts, owner.creature);
      if (created && owner.creature) markSummon(stage, created, owner.creature);
      const enemy = attack && presentCause(act);
      if (created && enemy) stage.fights.engage(created, enemy);
    }
  },
});

export const despawnAction = defineAction({
  name: "despawn",
  changes: "world",
  args: z.literal(true),
  sentence: "Take an NPC out of the zone with no death: itself, or the target. It respawns as usual.",
  target: "self",
  check(_, { target, refuse }) {
    if (target === "player") refuse('is for NPCs. Try "teleport player".');
  },
  run(_, { stage, owner, target, outliveOwner }) {
    if (target === owner.creature) outliveOwner();
    stage.spawner.dismiss(target);
  },
});

export const destroyAction = defineAction({
  name: "destroy",
  changes: "world",
  args: z.literal(true),
  sentence: "Destroy itself. Its `death` scripts run, and an NPC leaves no body or loot.",
  owners: ["creature", "item"],
  usesUpOwner: (_, { owner }) => owner.item !== undefined,
  run(_, { stage, owner, outliveOwner }) {
    outliveOwner();
    const { item, creature, spot } = owner;
    if (item) {
      if (stage.locator.refresh(owner)) destroyItem(stage, item, creature ?? spot);
    } else if (creature?.present && !creature.isPlayer) {
      stage.scripts.destroyed.emit(owner);
      stage.spawner.dismiss(creature);
    }
  },
});
