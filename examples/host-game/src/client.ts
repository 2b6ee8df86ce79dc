import { Client } from "@colyseus/sdk";
import { followNpcs, positionAt } from "populace/client";
import { type GameState, TILE } from "./state.js";

const client = new Client(`ws://127.0.0.1:${process.env.PORT ?? 2567}`);
const room = await client.joinOrCreate<GameState>("game", { name: "Ann" });
const clock = await followNpcs(room);

room.onMessage("dialog", (dialog) => console.log(dialog ? `${dialog.name}: ${dialog.text}` : "The talk is over."));
await room.request("talk", "cook");

// A game would do this for each frame that it draws.
room.onStateChange.once(({ world }) => {
  for (const npc of world.npcs.values()) {
    const { x, y } = positionAt(npc, clock.now());
    console.log(`The ${npc.name} is at ${(x + 0.5) * TILE}, ${(y + 0.5) * TILE}.`);
  }
  room.leave();
});
