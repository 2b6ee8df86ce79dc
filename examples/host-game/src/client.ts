import { Client } from "@colyseus/sdk";
import { followNpcs, positionAt } from "populace/client";
import { type GameState, TILE } from "./state.js";

const client = new Client(`ws://127.0.0.1:${process.env.PORT ?? 2567}`);
const room = await client.joinOrCreate<GameState>("game", { name: "Ann" });
const clock = await followNpcs(room);

// A game would do this for each frame that it draws.
for (const npc of room.state.world.npcs.values()) {
  const { x, y } = positionAt(npc, clock.now());
  console.log(`The ${npc.name} is at ${(x + 0.5) * TILE}, ${(y + 0.5) * TILE}.`);
}

room.onMessage("dialog", (dialog) => dialog && console.log(`${dialog.name}: ${dialog.text}`));
await room.request("talk", "cook");
await room.leave();
