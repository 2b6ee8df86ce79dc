import { appendFileSync } from "node:fs";
import fc from "fast-check";
import { RESTLESS } from "./worlds.js";

const hurt = { "change opinion": -1700 };
const quest = (steps, keys) => ({ giver: "host", band: "distrustful", steps, ...keys });
const QUESTS = {
  hunt: quest([{ kill: "rat" }, { talk: "host" }]),
  tails: quest([{ fetch: "tail", count: 2 }]),
  post: quest([{ deliver: "letter", count: 2, to: "clerk" }, { reach: "yard/pen" }]),
  walk: quest([{ escort: "clerk", to: "far" }]),
  word: quest([{ wait: "Say the word." }], { giver: undefined }),
};
export const QUEST_IDS = Object.keys(QUESTS);

/** Each quest pays one medal of its own at once, and one ribbon by script. Nothing else makes them. */
const rewarding = ([id, keys]) => [
  id,
  {
    ...keys,
    reward: {
      items: [`${id}_medal`],
      coins: { silver: 3 },
      opinion: { town: 900, vermin: -900 },
      do: [{ "give object": `${id}_ribbon` }],
    },
  },
];

/** A small town at war, in which players trade, take quests, give offence and make amends. */
export const SOCIETY_WORLD = {
  rows: ["............", "....##......", "............", ".#......#...", "............"],
  start: [[2, 2]],
  doors: { out: { at: [0, 0], to: "yard/pen" }, jump: { at: [0, 4], to: "here/far" } },
  places: { far: [10, 3, 2, 2] },
  zones: { yard: { rows: ["...", "..."], places: { pen: [2, 0] }, doors: { out: { at: [0, 0], to: "here" } } } },
  spawns: [
    { npc: "host", at: [3, 2], respawn: 2 },
    { npc: "clerk", at: [2, 1], respawn: 2 },
    { npc: "rat", area: [6, 0, 6, 5], count: 2, respawn: 6 },
    { npc: "guard", at: [9, 0], respawn: 9 },
  ],
  factions: {
    town: { "default opinion": 2000, gift: 10, opinions: { watch: 3000 } },
    watch: { opinions: { town: 5000, vermin: -2000 } },
    vermin: { "default opinion": -500, opinions: { watch: -5000 } },
  },
  npcs: {
    host: {
      faction: "town",
      dialog: "chat",
      shop: { sells: [{ item: "tail", count: 2, restock: 5 }], buys: ["tail", "letter"], "buy rate": 100 },
      actions: [
        { when: "speech", value: "pig", do: [hurt] },
        { when: "speech", value: "sorry", do: [{ "change opinion": 2500 }] },
        { when: "speech", value: "word", do: [{ "advance quest": "word" }, { "start quest": "word" }] },
      ],
    },
    clerk: { faction: "town", randomMovement: { ...RESTLESS, maxTiles: 1 }, shop: { sells: ["letter", "tail"] } },
    guard: { faction: "watch", damage: 40, randomMovement: RESTLESS },
    rat: { faction: "vermin", toughness: 0.2, randomMovement: RESTLESS },
  },
  items: {
    tail: { value: 7 },
    letter: { value: 13 },
    ...Object.fromEntries(QUEST_IDS.flatMap((id) => [`${id}_medal`, `${id}_ribbon`].map((kind) => [kind, {}]))),
  },
  quests: Object.fromEntries(Object.entries(QUESTS).map(rewarding)),
  dialogs: {
    chat: {
      nodes: {
        a: {
          say: "A",
          choices: [
            { say: "insult", do: [hurt], next: "a" },
            { say: "flee", do: [{ "advance quest": "word" }, { "teleport player": "yard/pen" }] },
            { say: "off" },
          ],
        },
      },
    },
  },
  world: { player: { damage: 60, inventory: ["tail"] }, rules: { "revive after": 2, round: 0.5, "escort time": 20 } },
};

const keeper = fc.constantFrom("host", "clerk");
const ware = fc.constantFrom("tail", "letter");
const one = (...lines) => fc.constantFrom(...lines).map((line) => [line]);

/** A few lines that belong together. `pick WORDS` chooses by its words, and `playLine` knows `rejoin` and `reload`. */
const deed = fc.oneof(
  { weight: 3, arbitrary: fc.constantFrom(...QUEST_IDS).map((id) => ["talk host", `pick (${id})`, "pick I will"]) },
  fc.tuple(keeper, fc.constantFrom("brought", "insult", "flee")).map(([npc, say]) => [`talk ${npc}`, `pick ${say}`]),
  fc.constant(["talk clerk", "pick Follow", "goto far"]),
  {
    weight: 2,
    arbitrary: fc
      .tuple(keeper, fc.constantFrom("buy", "sell"), ware)
      .map(([npc, verb, item]) => [`shop ${npc}`, `${verb} ${item}`]),
  },
  fc.tuple(fc.oneof(ware, fc.constant("1 silver")), keeper).map(([what, npc]) => [`give ${what} to ${npc}`]),
  fc.constantFrom(...QUEST_IDS).map((id) => [`abandon ${id}`]),
  one("attack rat", "attack rat", "attack host", "murder host", "murder clerk", "murder guard"),
  one("say pig", "say sorry", "say sorry", "say word", "drop letter", "drop tail", "take", "choose 1", "choose 2 1"),
  {
    weight: 2,
    arbitrary: one("approach host talk", "approach host talk", "goto out", "goto jump", "rejoin", "reload"),
  },
);

/** Who does what, and how many seconds pass afterwards. */
export const societyPlay = (length) =>
  fc.array(fc.tuple(fc.nat(2), deed, fc.constantFrom(0, 0, 0.1, 1, 3)), { minLength: length, maxLength: length });

/** Plays one line of `societyPlay` in a world whose content is in `dir`. */
export function playLine(world, dir, player, line) {
  if (line === "reload") {
    const files = ["factions/town", "quests/walk", "quests/post", "npcs/clerk"].map((id) => `${dir}/${id}.lpml`);
    for (const file of files) appendFileSync(file, " ");
    world.reload(files);
  } else if (line === "rejoin") {
    const { zone, creature } = player;
    zone.players.send(creature, zone.id, creature);
    zone.settle();
  } else if (!line.startsWith("pick ")) return player.command(line);
  else if (player.page()) return player.pick(line.slice("pick ".length));
}
