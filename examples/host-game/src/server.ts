import { Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { GameRoom } from "./game-room.js";

const port = Number(process.env.PORT ?? 2567);
const server = new Server({ transport: new WebSocketTransport(), greet: false });
server.define("game", GameRoom);
await server.listen(port, "127.0.0.1");
console.log(`The game is at ws://127.0.0.1:${port}`);
