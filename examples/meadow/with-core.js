// For Colyseus 0.15, 0.16 and 0.17. The room runs the NPCs, and copies them into a schema of its own.
import { Room, Server } from "@colyseus/core";
import { defineTypes, MapSchema, Schema } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { createNpcs } from "populace-core";
import { content } from "./content.js";
import { addRules, movePlayers, START, TILE } from "./game.js";

class Player extends Schema {}
defineTypes(Player, { x: "number", y: "number", hp: "number", dx: "int8", dy: "int8" });

class Npc extends Schema {}
defineTypes(Npc, { name: "string", x: "number", y: "number", facing: "string", health: "number" });

class State extends Schema {}
defineTypes(State, { players: { map: Player }, npcs: { map: Npc } });

class Meadow extends Room {
  onCreate() {
    this.setState(new State().assign({ players: new MapSchema(), npcs: new MapSchema() }));
    this.npcs = createNpcs({ content, tileSize: TILE, health: (id) => this.state.players.get(id).hp });
    addRules(this, this.npcs, {
      nameOf: (client) => client.sessionId,
      clientOf: (id) => this.clients.find((client) => client.sessionId === id),
    });
    this.setSimulationInterval((elapsedMs) => this.update(elapsedMs), 50);
  }

  update(elapsedMs) {
    const { npcs, state } = this;
    movePlayers(state.players, npcs, elapsedMs);
    state.players.forEach((player, id) => void npcs.setPlayer(id, player));
    npcs.update(elapsedMs);

    const { appeared, changed, gone } = npcs.changes();
    for (const id of gone) state.npcs.delete(id);
    for (const { id } of appeared) state.npcs.set(id, new Npc());
    for (const { id, name, x, y, facing, health } of [...appeared, ...changed])
      state.npcs.get(id).assign({ name, x, y, facing, health });
  }

  onJoin({ sessionId }) {
    this.state.players.set(sessionId, new Player().assign(START));
  }

  onLeave({ sessionId }) {
    this.npcs.removePlayer(sessionId);
    this.state.players.delete(sessionId);
  }

  onDispose() {
    this.npcs.close();
  }
}

const server = new Server({ transport: new WebSocketTransport(), greet: false });
server.define("meadow", Meadow);
await server.listen(Number(process.env.PORT ?? 2567), "127.0.0.1");
console.log("The meadow is open.");
