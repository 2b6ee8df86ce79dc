import { field, SURE_HITS, worldFolder } from "./worlds.js";

const giving = (word, ...steps) => ({ when: "speech", value: word, do: steps });

/** Two zones with a door between them, and in each an NPC who does what it is told. */
export const SAVED_WORLD = {
  rows: field(20),
  start: [[5, 5]],
  doors: { east: { at: [6, 5], to: "wood/west" } },
  spawns: [{ npc: "genie", at: [4, 5] }],
  zones: { wood: { doors: { west: { at: [0, 0], to: "here/east" } }, spawns: [{ npc: "genie", at: [2, 2] }] } },
  world: { rules: SURE_HITS, player: { equipment: ["sword"] } },
  factions: { spirits: {} },
  items: { sword: { damage: 5 }, gem: { value: 9 }, letter: {} },
  quests: {
    post: { steps: [{ wait: "Wait." }, { deliver: "letter", to: "genie" }] },
    easy: { steps: [{ wait: "Wait." }], reward: { experience: 130, coins: { gold: 2 }, opinion: { spirits: 700 } } },
  },
  npcs: {
    genie: {
      faction: "spirits",
      personality: "genie",
      actions: [
        giving("gem", { "give object": "gem" }),
        giving(
          "quests",
          ...["post", "easy"].flatMap((quest) => [{ "start quest": quest }, { "advance quest": quest }]),
        ),
        giving(
          "count",
          ...["player", "zone", "world"].map((scope) => ({ "set variable": { name: `${scope}.count`, add: 1 } })),
        ),
        giving("tally", { say: "{player.count} {zone.count} {world.count}" }),
        { ...giving("boon", { "give coins": { silver: 1 } }), once: "per player" },
      ],
    },
  },
  files: {
    "personalities/genie.aiml": `<aiml>
      <category><pattern>I AM *</pattern><template><set name="name"><star/></set></template></category>
      <category><pattern>WHO</pattern><template><get name="name"/></template></category>
    </aiml>`,
  },
};

export const savedWorld = () => worldFolder(SAVED_WORLD);

/** What the genie counts for the player, the zone and the world. */
export async function tallyOf(game) {
  await game.command("say tally");
  await game.sync();
  return game.events.findLast(({ type, who }) => type === "said" && who.startsWith("genie")).text;
}

/** Gains one of everything that is saved. */
export async function gainAll(game) {
  for (const line of ["say gem", "say quests", "say boon", "ask genie I am Nan", "bye", "say count"])
    await game.command(line);
}

export async function holdingsOf(game) {
  const [{ bag, sheet, journal, me }, tally] = [game, await tallyOf(game)];
  await game.command("say boon");
  await game.command("ask genie who");
  const [recalled, { standings, quests }] = [game.dialog.text, journal.toJSON()];
  await game.command("bye");
  return {
    name: game.id,
    level: me.level,
    experience: sheet.experience,
    bag: bag.toJSON(),
    standings,
    quests,
    tally,
    recalled,
  };
}
