// The world that bots play in the chaos, soak and capacity runs: like zones, each with four doors to others.

const SIZE = 40;
const PURSE = 5;

/** Only the quest `welcome` makes these, and nothing takes them, so their totals can be checked exactly. */
export const CONSERVED = [
  { quest: "welcome", kind: "platinum", count: PURSE },
  { quest: "welcome", kind: "token", count: 2 },
];

function zoneAt(index, count) {
  const idOf = (offset) => ((index + offset + count) % count ? `zone${(index + offset + count) % count}` : "here");
  const [near, middle, far] = [8, SIZE / 2, SIZE - 8];
  const isPillar = (x, y) => x % 6 === 3 && y % 6 === 3;
  const tiles = Array.from({ length: SIZE }, (_, index) => index);
  const everywhere = [2, 2, SIZE - 4, SIZE - 4];
  const corners = [near, far].flatMap((x) => [near, far].map((y) => [x, y]));
  return [
    idOf(0),
    {
      rows: tiles.map((y) => tiles.map((x) => (isPillar(x, y) ? "#" : ".")).join("")),
      view: 12,
      start: [[middle, middle], ...corners.map(([x, y]) => [x + 2, y + 2])],
      places: { everywhere },
      doors: {
        east: { at: [far, middle], to: `${idOf(1)}/west` },
        west: { at: [near, middle], to: `${idOf(-1)}/east` },
        north: { at: [middle, near], to: `${idOf(5)}/south` },
        south: { at: [middle, far], to: `${idOf(-5)}/north` },
      },
      spawns: [
        ...corners.flatMap(([x, y]) => [
          { npc: "elder", at: [x, y] },
          { npc: "trader", at: [x + 4, y] },
        ]),
        { npc: "rat", area: "everywhere", count: 30, respawn: 15 },
        { npc: "wolf", area: "everywhere", count: 6, respawn: 30 },
      ],
    },
  ];
}

/** A plan for the tests' `worldFolder`, with at least 6 zones. */
export function chaosWorld(zoneCount) {
  const { here, ...zones } = Object.fromEntries(Array.from({ length: zoneCount }, (_, at) => zoneAt(at, zoneCount)));
  const quest = (steps, reward) => ({ giver: "elder", description: "Will you?", steps, reward });
  const [randomMovement, thanks] = [{ maxTiles: 3 }, { experience: 40, opinion: { village: 200 } }];
  return {
    ...here,
    zones,
    world: { player: { equipment: ["sword"], inventory: ["bread", "bread"], speed: 6 } },
    factions: { village: { "default opinion": 2000 } },
    items: {
      sword: { damage: 60 },
      token: {},
      letter: {},
      bread: { value: 4 },
      tail: { value: 10 },
      pelt: { value: 40 },
    },
    npcs: {
      elder: { faction: "village", greeting: "Well met." },
      trader: { faction: "village", shop: { sells: ["bread", { item: "pelt", count: 2 }] } },
      rat: { level: 1, toughness: 0.3, randomMovement, loot: [["tail", 40]], coins: { copper: [5, 100] } },
      wolf: { level: 2, "is aggressive": true, "aggro range": 2, randomMovement, loot: [["pelt", 60]] },
    },
    quests: {
      welcome: quest([{ talk: "elder" }], { coins: { platinum: PURSE }, items: [{ item: "token", count: 2 }] }),
      post: quest([{ deliver: "letter", to: "trader" }, { talk: "elder" }], { ...thanks, coins: { silver: 3 } }),
      rats: quest([{ kill: "rat", count: 3 }, { talk: "elder" }], { ...thanks, items: ["pelt"] }),
      tails: quest([{ fetch: "tail", count: 2 }], thanks),
    },
  };
}
