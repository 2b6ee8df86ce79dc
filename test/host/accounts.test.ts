import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { mock } from "node:test";
import { itemsOf } from "../support/processes.js";
import { savedWorld } from "../support/saved-world.js";
import { statusOf, useServers } from "../support/servers.js";
import { tempFolder } from "../support/temp-folder.js";

const DAY_MS = 86_400_000;
const password = "correct horse";

describe("accounts", () => {
  const serve = useServers();
  afterEach(() => mock.restoreAll());

  it("let a guest add a password and sign in elsewhere, which takes over", async () => {
    const server = await serve(savedWorld());
    const guest = await server.join("Ann");
    await guest.command("say gem");
    await assert.rejects(guest.setPassword("short"), { status: 400, message: /8 to 200/ });
    assert.equal(guest.account.isGuest, true);
    await guest.setPassword(password);
    await assert.rejects(server.join("ann", { password: "wrong horse" }), { status: 401 });
    const [, member] = await Promise.all([statusOf(guest, "replaced"), server.join("aNN", { password })]);
    assert.deepEqual(
      [member.id, member.account.isGuest, itemsOf(member), member.room.state.players.size],
      ["Ann", false, ["sword", "gem"], 1],
    );
  });

  it("number a name that is taken, or with exactName refuse it", async () => {
    const server = await serve({});
    await server.join("Kay", { exactName: true });
    await assert.rejects(server.join("kAY", { exactName: true }), { status: 409, message: /That name is taken/ });
    assert.equal((await server.join("Kay")).id, "Kay2");
  });

  it("need the current password to change it, which ends every other token", async () => {
    const server = await serve({});
    const thief = await server.join("ann");
    await thief.setPassword(password);
    await assert.rejects(thief.setPassword("stolen horse"), { status: 401 });
    const owner = await server.join("ann", { password });
    await owner.setPassword("battery staple", password);
    for (const proof of [{ token: thief.token }, { password }])
      await assert.rejects(server.join("ann", proof), { status: 401 });
    assert.equal((await server.join("ann", { token: owner.token })).id, "ann");
  });

  it("have tokens that expire when unused, and end on signing out", async () => {
    const server = await serve({}, { tokenDays: 10 });
    const { token } = await server.join("ann");
    const start = Date.now();
    const clock = mock.method(Date, "now");
    const joinOnDay = (day) => {
      clock.mock.mockImplementation(() => start + day * DAY_MS);
      return server.join("ann", { token });
    };
    for (const day of [9, 18]) await (await joinOnDay(day)).leave();
    await assert.rejects(joinOnDay(28.1), { status: 401, message: /expired/ });
    const bob = await server.join("bob");
    await bob.signOut();
    await assert.rejects(server.join("bob", { token: bob.token }), { status: 401 });
  });

  it("of guests who have played outlast a clock that is years ahead", async () => {
    const [dir, data, start] = [savedWorld(), tempFolder(), Date.now()];
    const first = await serve(dir, { data });
    const [ann, bob] = [await first.join("ann"), await first.join("bob")];
    await ann.command("say gem");
    const clock = mock.method(Date, "now", () => start + 1000 * DAY_MS);
    await serve(dir, { data });
    clock.mock.restore();
    const server = await serve(dir, { data });
    assert.deepEqual(itemsOf(await server.join("ann", { token: ann.token })), ["sword", "gem"]);
    assert.equal((await server.join("bob", { token: bob.token })).id, "bob");
  });

  it("can come from the game's own check of identity, with no guests", async () => {
    const known = {
      a: { id: "user-1", name: "ann", role: "operator" },
      b: { id: "user-2", name: "ann" },
      c: { id: "user-3", name: "<b>" },
    };
    const server = await serve({}, { guests: false, identify: async (credential) => known[credential] });
    await assert.rejects(server.join("ann"), { status: 403 });
    await assert.rejects(server.join("ann", { credential: "z" }), { status: 401 });
    const who = async (credential) => {
      const { id, account } = await server.join("ignored", { credential });
      return `${id} ${account.role}`;
    };
    assert.deepEqual(
      [await who("a"), await who("b"), await who("c")],
      ["ann operator", "ann2 player", "player player"],
    );
    known.a.role = "builder";
    assert.equal(await who("a"), "ann builder");
  });

  it("begin with an operator whose password is made once, and kept private", async () => {
    const [data, other] = [`${tempFolder()}/data`, tempFolder()];
    const secretIn = (folder) => readFileSync(`${folder}/operator-password`, "utf8").trim();
    await serve({}, { data: other });
    await serve({}, { data });
    const secret = secretIn(data);
    const server = await serve({}, { data });
    const op = await server.join("operator", { password: secret });
    assert.deepEqual(
      [op.account.role, secretIn(data) === secret, secretIn(other) === secret],
      ["operator", true, false],
    );
    assert.deepEqual(
      ["", "operator-password", "save.db", "save.db-wal"].map((file) => statSync(`${data}/${file}`).mode & 0o077),
      [0, 0, 0, 0],
    );
    const stored = ["save.db", "save.db-wal"].map((file) => readFileSync(`${data}/${file}`, "latin1")).join();
    assert.deepEqual(
      [secret, op.token].filter((text) => stored.includes(text)),
      [],
    );
  });
});
