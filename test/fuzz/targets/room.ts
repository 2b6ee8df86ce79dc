import assert from "node:assert/strict";
import { getMessageBytes, Protocol } from "@colyseus/core";
import { testServer, testWorld } from "../../../server/testing/index.js";
import { BUSY_WORLD } from "../../support/random-play.js";
import { worldFolder } from "../../support/worlds.js";
import { lineMaker } from "../command-lines.js";
import { few, mutateBytes, oddValue, times, WORDS } from "../mutations.js";

const dir = worldFolder(BUSY_WORLD);
const makeLine = lineMaker(testWorld(dir));
const NAMES = { NPC: ["rat", "host", "bob"], ITEM: ["tail"], ABILITY: ["mend"], PLACE: ["far"] };

const logged = [];
const ignore = () => {};
const logger = { debug: ignore, info: ignore, trace: ignore, warn: ignore, error: (line) => logged.push(`${line}`) };
const server = await testServer(dir, { logger });
const bob = await server.join("bob");
let ann = await server.join("ann");

/** In MessagePack: lists, maps, text and bytes that claim to be long, then extensions, records and references. */
const HEADERS = [
  ...[
    "91",
    "9f",
    "81",
    "8f",
    "dcffff",
    "deffff",
    "dd01ffffff",
    "dd00ffffff",
    "ddffffffff",
    "df00ffffff",
    "dbffffffff",
    "c6ffffffff",
  ],
  ...[
    "c1",
    "c70000",
    "c90fffffff00",
    "d40000",
    "d47240",
    "d4724091a161",
    "d5724001",
    "40",
    "d46500",
    "d47300",
    "d47800",
    "d47400",
  ],
  ...[
    "d66900000001",
    "d67000000001",
    "d6620000ffff",
    "d7ffffffffffffffffff",
    "c70942ffffffffffffffffff",
    "cfffffffffffffffff",
    `a9${Buffer.from("__proto__").toString("hex")}`,
  ],
].map((hex) => Buffer.from(hex, "hex"));

function makeFrame(random) {
  const type = random.pick(["command", "command", "command", "hello", "*", 7, random.pick(WORDS).slice(0, 100)]);
  const payload = random.chance(60) ? makeLine(random, NAMES) : oddValue(random);
  const asMessage = (...parts) => Buffer.from(getMessageBytes.raw(Protocol.ROOM_DATA, type, ...parts)).subarray(1);
  const crafted = () =>
    times(few(random), () => Array(random.pick([1, 1, 2, 100, 800])).fill(random.pick(HEADERS))).flat();
  const body = random.chance(70) ? asMessage(payload) : Buffer.concat([asMessage(), ...crafted()]).subarray(0, 4000);
  // A request has a number, which no request of the real client will have reached.
  const request = [Protocol.ROOM_REQUEST, 0xce, 0, 0, 0, 0x70];
  const start = random.pick([
    [Protocol.ROOM_DATA],
    request,
    request,
    [Protocol.ROOM_DATA_BYTES],
    [Protocol.JOIN_ROOM],
    [Protocol.PING],
  ]);
  const frame = Buffer.concat([Buffer.from(start), body]);
  return (random.chance(25) ? mutateBytes(random, frame).subarray(0, 6000) : frame).toString("hex");
}

export const make = (random) => times(few(random), () => makeFrame(random));

/** The sender may be answered or dropped. Another player must notice nothing, and the room's own code must not throw. */
export async function attempt(frames) {
  const { room } = ann;
  for (const frame of frames) room.connection.send(Buffer.from(frame, "hex"));
  await ann.sync();
  const isDropped = ann.room !== room || !room.connection.isOpen;
  if (isDropped) {
    await ann.leave();
    ann = await server.join("ann", { token: ann.token });
  }
  server.clock.advance(0.1);
  assert.deepEqual([await bob.command("help"), bob.status], [{ ok: true }, "connected"]);
  assert.deepEqual(
    logged.splice(0).filter((line) => line.includes("failed in zone")),
    [],
  );
  return isDropped ? "refusal" : "result";
}
