import { defineContent } from "populace";

export const content = defineContent({
  grid: [
    "####################",
    "#......#...........#",
    "#......#...........#",
    "#..................#",
    "#......#...........#",
    "####################",
  ],
  npcs: {
    cook: { name: "cook", dialog: "tails" },
    rat: { name: "rat", isAggressive: true, aggroRange: 3, randomMovement: {}, toughness: 0.3, loot: ["rat_tail"] },
  },
  spawns: [
    { npc: "cook", at: [2, 1] },
    { npc: "rat", area: [15, 1, 4, 4], respawn: 60 },
  ],
  items: { rat_tail: { name: "rat's tail" } },
  dialogs: {
    tails: {
      nodes: {
        ask: {
          say: "Five coins for a rat's tail, {player}.",
          choices: [
            { say: "Here.", if: { hasItem: "rat_tail" }, do: [{ takeItem: "rat_tail" }, { giveCoins: { copper: 5 } }] },
            { say: "Later." },
          ],
        },
      },
    },
  },
});
