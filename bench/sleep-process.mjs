// Walks a player along a trail of zones, on a clock of its own. Prints the heap's megabytes at the start and after each
// of the given numbers of doors.
import "../dist/server/cli/bots/web-socket.js";
import { setTimeout as delay } from "node:timers/promises";
import { connect } from "populace/client";
import { testServer } from "populace/testing";

const SECONDS_PER_ZONE = 3;
const [dir, ...stops] = process.argv.slice(2);

async function heapMB() {
  // Sockets that have just closed still have timers.
  await delay(5000);
  globalThis.gc();
  const { heapUsed, external } = process.memoryUsage();
  return (heapUsed + external) / 2 ** 20;
}

// The save is a file, and the game is not the test kit's, which would keep every event.
const server = await testServer(dir, { data: `${dir}-save` });
const game = await connect(server.url);
const heaps = [await heapMB()];
let doors = 0;
for (const stop of stops) {
  for (; doors < Number(stop); doors++) {
    await game.command("enter");
    await game.sync();
    server.clock.advance(SECONDS_PER_ZONE);
  }
  if (game.room.state.zone !== `zone${stop}`) throw new Error(`the player got only to ${game.room.state.zone}`);
  heaps.push(await heapMB());
}
await game.leave();
await server.close();
console.log(JSON.stringify(heaps));
