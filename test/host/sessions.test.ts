import assert from "node:assert/strict";
import { Client } from "@colyseus/sdk";
import { CLOSE_CODES } from "../../server/protocol/index.js";
import { ask } from "../editor/files-support.js";
import { livePage } from "../editor/live-support.js";
import { runProgram } from "../support/cleanup.js";
import { CLI } from "../support/cli.js";
import { nextRoom } from "../support/processes.js";
import { afterHook, cut, statusOf, useServers } from "../support/servers.js";
import { tempFolder } from "../support/temp-folder.js";
import { villageFolder } from "../support/village.js";

const password = "correct horse";

const post = (server, route, body) =>
  fetch(`${server.url}/api/${route}`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  });
const closeCodeOf = async (joining) => {
  const room = await joining;
  return new Promise((resolve) => room.onLeave(resolve));
};

describe("ending a session", () => {
  const serve = useServers();

  /** Ann is an operator with a password, and a rat is about. `account` runs that command in a process of its own. */
  async function scene() {
    const [dir, data] = [villageFolder({ rat: {} }), tempFolder()];
    const server = await serve(dir, { data });
    const ann = await server.join("ann", { role: "operator" });
    await ann.setPassword(password);
    const { token } = (await ask(server.url, "/sign-in", { body: { name: "ann", password } })).body;
    const editor = livePage(server.url, token);
    await editor.order({ do: "spawn", npc: "rat", at: [3, 3] });
    const { zone } = await server.room();
    async function account(...flags) {
      const { status, stderr } = await runProgram(process.execPath, [
        CLI,
        "account",
        "ann",
        dir,
        "--data",
        data,
        ...flags,
      ]);
      assert.equal(status, 0, stderr);
    }
    return { server, ann, editor, token, zone, account };
  }

  for (const [cause, end, code, message] of [
    ["signing out", ({ server, ann }) => post(server, "sign-out", { token: ann.token }), "signedOut", /signed out/],
    ["--new-password", ({ account }) => account("--new-password"), "passwordChanged", /password has been changed/],
    ["--role player", ({ account }) => account("--role", "player"), "roleLost", /no longer has the role/],
  ]) {
    it(`by ${cause} closes the game and the editor, says why, and frees a possessed NPC`, async () => {
      const playing = await scene();
      const { ann, editor, zone } = playing;
      assert.equal((await editor.order({ do: "possess", npc: "rat#1" })).status, undefined);
      await Promise.all([statusOf(ann, "lost"), end(playing)]);
      assert.equal(zone.population.npcs.get("rat#1").possessor, undefined);
      assert.match(ann.error.message, message);
      const refusal = await editor.send("world");
      assert.deepEqual([refusal.status, refusal.message], [401, ann.error.message]);
      assert.deepEqual([zone.population.players.size, zone.isWatched], [0, false]);
    });

    it(`by ${cause} voids a reserved seat and a reconnection token`, async () => {
      const playing = await scene();
      const { server, ann, zone } = playing;
      const { token, visit } = ann.account;
      await ann.leave();
      const reserve = async () => (await (await post(server, "join", { token, visit })).json()).seat;
      const client = new Client(server.url);
      const room = await client.consumeSeatReservation(await reserve());
      room.reconnection.enabled = false;
      room.onMessage("*", () => {});
      await room.request("hello");
      const [seat, dropped] = [await reserve(), afterHook(await server.room(), "onDrop")];
      cut({ room });
      await dropped;
      await end(playing);
      assert.equal(await closeCodeOf(client.reconnect(room.reconnectionToken)), CLOSE_CODES[code]);
      assert.equal(await closeCodeOf(client.consumeSeatReservation(seat)), CLOSE_CODES[code]);
      assert.equal(zone.population.players.size, 0);
    });
  }

  it("by signing out reaches another device, and the one that asked has just left", async () => {
    const { server, ann } = await scene();
    const phone = await server.join("ann", { password });
    await Promise.all([statusOf(phone, "lost"), ann.signOut()]);
    const again = await server.join("ann", { password });
    await post(server, "sign-out", { token: ann.token });
    assert.ok((await server.join("ann", { token: again.token })).id, "A token that has ended signs nobody out.");
    const bob = await server.join("bob");
    await bob.signOut();
    assert.deepEqual([phone.error.status, bob.status, bob.error], [401, "left", undefined]);
  });

  it("by a new password reaches a tab with the same token, and spares the one that plays and asks", async () => {
    const { server, ann } = await scene();
    const tab = await server.join("ann", { token: ann.token });
    await Promise.all([statusOf(tab, "lost"), ann.setPassword("battery staple", password)]);
    assert.match(tab.error.message, /password has been changed/);
    assert.equal((await post(server, "join", { token: tab.token, visit: tab.account.visit })).status, 401);
    const last = await server.join("ann", { token: ann.token });
    await last.setPassword(password, "battery staple");
    assert.ok((await last.command("help")).ok);
  });

  it("in the editor ends its watch, and leaves the game alone", async () => {
    const { server, ann, token, zone } = await scene();
    await ask(server.url, "/sign-out", { token, body: {} });
    while (zone.isWatched) await ann.sync();
    assert.ok((await ann.command("help")).ok);
  });

  it("is not needed for a higher role, which the player has at once", async () => {
    const { server, ann, account } = await scene();
    await Promise.all([statusOf(ann, "lost"), account("--role", "builder")]);
    const again = await server.join("ann", { token: ann.token });
    assert.equal((await again.command("possess rat#1")).reason, "not-allowed");
    await Promise.all([nextRoom(again), account("--role", "operator")]);
    assert.deepEqual([again.account.role, await again.command("possess rat#1")], ["operator", { ok: true }]);
  });
});
