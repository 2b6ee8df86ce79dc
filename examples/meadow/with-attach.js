// For Colyseus 0.18. Populace runs the NPCs, and sends each client those in sight.
import { schema, t } from "@colyseus/schema";
import { defineRoom, defineServer, Room } from "colyseus";
import { attachNpcs, ZoneState } from "populace";
import { content } from "./content.js";
import { addRules, movePlayers, START, TILE } from "./game.js";

const Player = schema({ x: t.number(), y: t.number(), hp: t.number(), dx: t.int8(), dy: t.int8() });
const State = schema({ players: t.map(Player), world: t.ref(ZoneState) });

class Meadow extends Room {
  state = new State({ world: new ZoneState() });

  onCreate() {
    const playerOf = (client) => this.state.players.get(client.sessionId);
    const npcs = attachNpcs(this, {
      content,
      state: this.state.world,
      tileSize: TILE,
      position: playerOf,
      health: (client) => playerOf(client).hp,
      sync: { health: true },
    });
    addRules(this, npcs);
    this.setTimestep((elapsedMs) => movePlayers(this.state.players, npcs, elapsedMs), 50);
  }

  onJoin({ sessionId }) {
    // After a restart in devMode, the player is there already.
    if (!this.state.players.has(sessionId)) this.state.players.set(sessionId, new Player(START));
  }

  onLeave({ sessionId }) {
    this.state.players.delete(sessionId);
  }
}

const server = defineServer({
  rooms: { meadow: defineRoom(Meadow) },
  devMode: process.env.NODE_ENV !== "production",
  greet: false,
});
await server.listen(Number(process.env.PORT ?? 2567), "127.0.0.1");
console.log("The meadow is open.");
