// A plain room with standing players, which gets its NPCs from `attachNpcs`: node attached-server.mjs DIR PORT
import { readFileSync } from "node:fs";
import { matchMaker, Room, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { attachNpcs, ZoneState } from "populace";

const [dir, port] = process.argv.slice(2);
const { start } = JSON.parse(readFileSync(`${dir}/zones/field/zone.lpml`, "utf8"));

class Field extends Room {
  state = new ZoneState();
  autoDispose = false;

  onCreate() {
    attachNpcs(this, { content: dir, state: this.state, position: (client) => client.userData });
  }

  onJoin(client) {
    const [x, y] = start[this.clients.length - 1];
    client.userData = { x, y };
  }
}

const server = new Server({ transport: new WebSocketTransport(), greet: false });
server.define("field", Field);
await matchMaker.onReady;
await matchMaker.createRoom("field", {});
await server.listen(Number(port), "127.0.0.1");
