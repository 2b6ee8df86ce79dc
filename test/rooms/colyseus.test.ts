import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import { Room } from "@colyseus/core";
import { ChangeTree, Root } from "@colyseus/schema";
import { WebSocketClient } from "@colyseus/ws-transport";
import { closeFailedRetry, isOpen, watchFrames } from "../../server/protocol/sdk-internals.js";
import { runChecks, TESTED_VERSIONS } from "../../server/rooms/colyseus/check.js";
import { replaceErrorListeners } from "../../server/rooms/colyseus/matchmaker.js";
import { afterTest } from "../support/cleanup.js";
import { worldFolder } from "../support/worlds.js";

const versionOf = (name) => JSON.parse(readFileSync(`node_modules/${name}/package.json`, "utf8")).version;
const named = (name) => `@colyseus/${name} ${versionOf(`@colyseus/${name}`)}`;

/** Changes a method of Colyseus for one test, as a later release might. */
function alter({ prototype }, name, change) {
  const original = prototype[name];
  assert.equal(typeof original, "function");
  prototype[name] = change(original);
  afterTest(() => {
    prototype[name] = original;
  });
}

/** The method, with something more done after it. */
const andThen = (more) => (original) =>
  function (...args) {
    const result = original.apply(this, args);
    more(this, ...args);
    return result;
  };

const ignored = () => () => {};

const RELEASES = {
  ZoneRoom: {
    "sends a message past client.raw": [
      [
        WebSocketClient,
        "enqueueRaw",
        () =>
          function (frame) {
            this.ref.send(frame);
          },
      ],
      "ws-transport",
      "client.raw",
    ],
    "answers a request past client.enqueueRaw": [
      [
        Room,
        "_onMessage",
        (original) =>
          function (client, frame) {
            client.enqueueRaw = WebSocketClient.prototype.enqueueRaw;
            original.call(this, client, frame);
          },
      ],
      "core",
      "client.enqueueRaw",
    ],
    "keeps its list of changes elsewhere": [[Root, "removeFromQueue", () => undefined], "schema", "its own part"],
    "reads the time elsewhere than from clock.now": [
      [Room, "__init", andThen(({ clock }) => Object.defineProperty(clock, "now", { get: () => Date.now, set() {} }))],
      "core",
      "clock.now",
    ],
    "keeps a timer in an idle room": [
      [Room, "setTimestep", andThen(() => setTimeout(() => {}, 1))],
      "core",
      "keeps a timer",
    ],
  },
  attachNpcs: {
    "binds its patch timer to its own method": [
      [Room, "__init", andThen((room) => Object.defineProperty(room, "broadcastPatch", { get: ignored, set() {} }))],
      "core",
      "broadcastPatch",
    ],
    "renames _events": [[Room, "__init", andThen((room) => delete room._events)], "core", "_events"],
    "sends a map's entries to every client": [
      [Root, "add", andThen((_, tree) => Object.defineProperty(tree, "isFiltered", { get: () => false, set() {} }))],
      "schema",
      "its own part",
    ],
    "renames forEachLive": [[ChangeTree, "forEachLive", () => undefined], "schema", "forEachLive"],
  },
};

describe("the check of Colyseus's internals", () => {
  it("passes on the versions that it recommends, and leaves no timer", () => {
    for (const [name, version] of Object.entries(TESTED_VERSIONS)) assert.equal(versionOf(name), version, name);
    // Node's own work can add an `Immediate` at any moment.
    const timers = () => process.getActiveResourcesInfo().filter((kind) => kind !== "Immediate");
    const before = timers();
    for (const entry of Object.keys(RELEASES)) runChecks(entry);
    assert.deepEqual(timers(), before);
  });

  for (const [entry, releases] of Object.entries(RELEASES))
    for (const [title, [change, name, difference]] of Object.entries(releases))
      it(`refuses ${entry} a release that ${title}`, () => {
        alter(...change);
        // The decoder warns of the frames that some of these garble.
        alter({ prototype: console }, "error", ignored);
        alter({ prototype: console }, "warn", ignored);
        assert.throws(() => runChecks(entry), RegExp(`cannot run on .*${named(name)}.*: .*${difference}.* install `));
      });

  it("refuses a Redis presence whose connections it cannot find", () => {
    assert.throws(() => replaceErrorListeners({}, () => {}), RegExp(`${named("redis-presence")}: .*pub`));
  });

  // In a new process, because a process runs the check only until it has passed.
  it("stops createServer, a ZoneRoom and attachNpcs before they change anything", async () => {
    const program = `
      import { Room } from "@colyseus/core";
      import { Encoder } from "@colyseus/schema";
      import { attachNpcs, createServer, loadContent, ZoneRoom, ZoneState } from "./server/index.js";
      Encoder.prototype.encode = Encoder.prototype.encodeAll = () => Uint8Array.of(0);
      const content = loadContent(process.argv[1]);
      const state = new ZoneState();
      const room = Object.assign(new Room(), { roomId: "id", state });
      const starts = [
        () => createServer({ content }),
        () => new ZoneRoom().onCreate({}),
        () => attachNpcs(room, { content, state, position: () => undefined }),
      ];
      for (const start of starts) try { start(); } catch ({ message }) { console.log(message); }
      console.log(state.zone);`;
    const options = ["--import=tsx", "--input-type=module", "--eval", program, worldFolder()];
    const lines = (await promisify(execFile)(process.execPath, options)).stdout.trim().split("\n");
    assert.equal(lines.pop(), "undefined");
    assert.equal(lines.length, 3);
    for (const line of lines) assert.match(line, RegExp(`^Populace cannot run on ${named("core")} and `));
  });
});

describe("an SDK whose room has another kind of connection", () => {
  it("is pinged in the public way, and is otherwise left alone", () => {
    const room = { connection: {}, reconnection: { isReconnecting: true }, ping: (answered) => answered() };
    let heard = 0;
    watchFrames(room, () => heard++)();
    closeFailedRetry(room);
    assert.deepEqual([heard, isOpen(room), room.connection], [1, true, {}]);
  });
});
