import assert from "node:assert/strict";
import { matchMaker } from "@colyseus/core";
// Loaded before the console is watched, because it prints a notice.
import "@colyseus/testing";
import { testServer } from "../../server/testing/index.js";
import { afterTest } from "./cleanup.js";
import { worldFolder } from "./worlds.js";

/**
 * Call inside `describe`. Returns a function that starts a server, which is stopped after the test.
 * A warning from the state's decoder or an error in the server's log fails the test.
 */
export function useServers() {
  const original = { warn: console.warn, error: console.error, info: console.info };
  let server;
  const complaints = [];
  const complain = (...parts) => complaints.push(parts.join(" "));
  const ignore = () => {};

  beforeEach(() => {
    Object.assign(console, { warn: complain, error: complain, info: ignore });
    afterTest(() => {
      Object.assign(console, original);
      server = undefined;
      assert.deepEqual(complaints.splice(0), []);
    });
    afterTest(() => server?.close());
  });

  return async (plan, options = {}) => {
    await server?.close();
    const logger = { debug: ignore, info: ignore, trace: ignore, warn: complain, error: complain };
    server = await testServer(typeof plan === "string" || "reload" in plan ? plan : worldFolder(plan), {
      logger,
      ...options,
    });
    return server;
  };
}

/** Resolves when a game's connection next has that status. */
export const statusOf = (game, wanted) =>
  new Promise((resolve) => game.on("status", (status) => status === wanted && resolve(status)));

/** Cuts the socket with no goodbye, as a lost network does. At the server's end, for a standard WebSocket cannot. */
export const cut = ({ room: { roomId, sessionId } }) =>
  matchMaker.getLocalRoomById(roomId).clients.get(sessionId).ref.terminate();

/** Resolves after the room has next run that hook. */
export const afterHook = (room, hook) =>
  new Promise((resolve) => {
    const original = room[hook];
    room[hook] = (...args) => {
      room[hook] = original;
      resolve(original.apply(room, args));
    };
  });
