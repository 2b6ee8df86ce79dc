import assert from "node:assert/strict";
// Loaded before the console is watched, because it prints a notice.
import "@colyseus/testing";
import { testServer } from "../../server/testing/index.js";
import { worldFolder } from "./worlds.js";

/**
 * Call inside `describe`. Returns a function that starts a server, which is stopped after the test.
 * A warning from the state's decoder or an error in the server's log fails the test.
 */
export function useServers() {
  const original = { warn: console.warn, error: console.error, info: console.info };
  let server;
  let complaints = [];
  const complain = (...parts) => complaints.push(parts.join(" "));
  const ignore = () => {};

  beforeEach(() => Object.assign(console, { warn: complain, error: complain, info: ignore }));
  afterEach(async () => {
    await server?.close();
    server = undefined;
    Object.assign(console, original);
    const made = complaints;
    complaints = [];
    assert.deepEqual(made, []);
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

/** Cuts the socket with no goodbye, as a lost network does. */
export const cut = (game) => game.room.connection.transport.ws.terminate();

/** Resolves after the room has next run that hook. */
export const afterHook = (room, hook) =>
  new Promise((resolve) => {
    const original = room[hook];
    room[hook] = (...args) => {
      room[hook] = original;
      resolve(original.apply(room, args));
    };
  });
