import { teleportTo } from "../moves.js";
import { destination } from "../values.js";
import { defineAction } from "../words.js";

export const teleportAllAction = defineAction({
  name: "teleportAll",
  args: destination,
  sentence: "Send every player in the room to {value}.",
  run(where, { stage, owner }) {
    const players = [...stage.population.players.values()].filter((player) =>
      stage.whereabouts.surrounds(owner, player),
    );
    for (const player of players) teleportTo(stage, player, where);
  },
});
