export const content = {
  grid: [
    "################",
    "#..............#",
    "#..............#",
    "#.......##.....#",
    "#..............#",
    "#..............#",
    "################",
  ],
  npcs: {
    shepherd: { name: "shepherd", dialog: "wolf" },
    sheep: { name: "sheep", speed: 2, randomMovement: { minDelay: 2000, maxDelay: 3000 } },
    wolf: { name: "wolf", isAggressive: true, aggroRange: 3, toughness: 0.4 },
  },
  spawns: [
    { npc: "shepherd", at: [2, 1] },
    { npc: "sheep", area: [1, 4, 5, 2], count: 3 },
    { npc: "wolf", at: [13, 2], respawn: 300 },
  ],
  dialogs: {
    wolf: {
      nodes: {
        ask: { say: "A wolf is after my sheep.", choices: [{ say: "Where?", next: "where" }, { say: "Not now." }] },
        where: { say: "To the east.", choices: [{ say: "I will go." }] },
      },
    },
  },
};
