import assert from "node:assert/strict";
import { readFileSync, symlinkSync } from "node:fs";
import path from "node:path";
import { populace } from "../support/cli.js";
import { startProcess } from "../support/processes.js";
import { tempFolder } from "../support/temp-folder.js";
import { worldFolder } from "../support/worlds.js";
import { ask, snapshot, useEditor } from "./files-support.js";

const PASSWORD = "a long enough password";
const keyIn = (text) => /\/editor#key=([\w-]+)/.exec(text)[1];

describe("access to the editor", () => {
  const open = useEditor();

  async function member({ accounts }, name, role) {
    const account = await accounts.create(name, "here", { role });
    await accounts.setPassword(account, PASSWORD);
    return { account, ...(await accounts.signIn(account, 60_000)) };
  }

  it("is refused to strangers, players and other sites' pages", async () => {
    const { server, url, token } = await open(worldFolder(), { origins: ["https://friend.example"] });
    const player = await member(server, "pat", "player");
    const statuses = async (options) => [
      (await ask(url, "/catalog", options)).status,
      (await ask(url, "/save", { ...options, body: { file: "npcs/x.lpml", text: '{ name: "x" }' } })).status,
    ];
    assert.deepEqual(await statuses({}), [401, 401]);
    assert.deepEqual(await statuses({ token: "guess" }), [401, 401]);
    assert.deepEqual(await statuses({ token: player.token }), [403, 403]);
    for (const headers of [{ origin: "https://friend.example" }, { "sec-fetch-site": "same-site" }])
      assert.deepEqual(await statuses({ token, headers }), [403, 403]);
    assert.equal((await ask(url, "/sign-in", { body: { name: "pat", password: PASSWORD } })).status, 403);
    await assert.rejects(server.editorLink("pat"), /not a builder/);
    assert.deepEqual(await statuses({ token, headers: { origin: url } }), [200, 200]);
  });

  it("guards every route, also against a builder who has lost the role", async () => {
    const { server, url, token } = await open(worldFolder(), { origins: ["https://friend.example"] });
    const demoted = await member(server, "bea", "builder");
    await server.accounts.setRole(demoted.account, "player");
    const [gets, posts] = [
      ["/me", "/schemas", "/catalog", "/history", "/search", "/file", "/uses", "/live/world"],
      [
        ...["/preview", "/save", "/undo", "/rename", "/duplicate", "/delete", "/create-zone"],
        ...["look", "order", "clock", "chat", "fights"].map((name) => `/live/${name}`),
        ...["zone", "routine", "everyone", "factions", "loot"].map((name) => `/pictures/${name}`),
      ],
    ];
    const askers = [{}, { token: demoted.token }, { token, headers: { origin: "https://friend.example" } }];
    for (const route of [...gets, ...posts]) {
      const body = posts.includes(route) ? {} : undefined;
      const replies = await Promise.all(askers.map((asker) => ask(url, route, { ...asker, body })));
      assert.deepEqual(
        replies.map(({ status }) => status),
        [401, 403, 403],
        route,
      );
    }
  });

  it("creates no file that the game could not use", async () => {
    const dir = worldFolder();
    const { post } = await open(dir);
    const before = snapshot(dir);
    const create = async (file) => (await post("/save", { file, text: '{ name: "x" }' })).status;
    for (const file of ["zones/nowhere/npcs/x.lpml", "zones/he_re/npcs/x.lpml", "npcs/player.lpml", "npcs/\ud800.lpml"])
      assert.equal(await create(file), 400, file);
    assert.deepEqual(snapshot(dir), before);
    assert.equal(await create("zones/here/npcs/x.lpml"), 200);
  });

  it("refuses a value that is too large before laying it out", async () => {
    const { post } = await open(worldFolder());
    // Laying this out would stop at the include, with a 422.
    const edit = { file: "npcs/x.lpml", text: '"#/world.lpml"', value: { id: new Array(2e6).fill(1) } };
    assert.equal((await post("/preview", edit)).status, 413);
  });

  it("lets a builder in without ending their visit, until they sign out or lose the role", async () => {
    const { server, url } = await open(worldFolder());
    const { account, visit } = await member(server, "bea", "builder");
    const signIn = (password) => ask(url, "/sign-in", { body: { name: "bea", password } });
    assert.equal((await signIn("wrong")).status, 401);
    const [first, second] = [(await signIn(PASSWORD)).body, (await signIn(PASSWORD)).body];
    assert.deepEqual((await ask(url, "/me", first)).body, { name: "bea", role: "builder" });
    assert.equal((await server.accounts.named("bea")).visit, visit);
    await ask(url, "/sign-out", { ...first, body: {} });
    await server.accounts.setRole(account, "player");
    assert.deepEqual([(await ask(url, "/me", first)).status, (await ask(url, "/me", second)).status], [401, 401]);
  });

  it("takes a link's key once, and never as a token", async () => {
    const { server, url, token } = await open(worldFolder());
    const key = keyIn(await server.editorLink("operator"));
    const redeem = async (key) => (await ask(url, "/sign-in", { body: { key } })).status;
    assert.equal((await ask(url, "/me", { token: key })).status, 401);
    assert.deepEqual([await redeem(token), await redeem(key), await redeem(key)], [401, 200, 401]);
  });

  it("prints a link at the first start alone, keeps it out of the log and the save, and makes more", async () => {
    const [dir, data] = [worldFolder(), tempFolder()];
    async function serve(use) {
      const { url, printed, log, stop } = await startProcess(["serve", dir, "--data", data, "--port", "0"]);
      await use(url);
      await stop();
      return { lines: printed, log: log.join("\n") };
    }
    const redeem = async (url, text) =>
      assert.equal((await ask(url, "/sign-in", { body: { key: keyIn(text) } })).body.name, "operator");
    const first = await serve(async () => {});
    assert.ok(![first.log, ...Object.values(snapshot(data))].join().includes(keyIn(first.lines[1])));
    const second = await serve(async (url) => {
      await redeem(url, first.lines[1]);
      await redeem(url, populace("account", "operator", dir, "--data", data, "--editor-link").stdout);
    });
    assert.equal(second.lines.length, 1);
  });

  it("reaches only content files inside the folder", async () => {
    const outside = tempFolder({ "rat.lpml": { name: "outsider" } });
    const dir = worldFolder({ npcs: { rat: {} }, files: { "game.mjs": "export {}" } });
    const editor = await open(dir);
    symlinkSync(outside, path.join(dir, "npcs/linked"));
    symlinkSync(path.join(outside, "rat.lpml"), path.join(dir, "npcs/link.lpml"));
    const before = [snapshot(dir), snapshot(outside)];
    const files = [
      ...["../x.lpml", "npcs/../../x.lpml", path.join(outside, "rat.lpml"), "npcs\\..\\x.lpml", "npcs/x\0.lpml"],
      ...[".populace/x.lpml", "npcs/.x/y.lpml", "game.mjs", "npcs/x.js", "package.json", "zones/here/map.tmj"],
      ...["npcs/linked/rat.lpml", "npcs/linked/new.lpml", "npcs/link.lpml", "npcs/rat.lpml/x.lpml"],
    ];
    for (const file of files) {
      const replies = [await ask(editor.url, `/file?${new URLSearchParams({ file })}`, editor)];
      for (const route of ["/preview", "/save", "/delete", "/rename", "/duplicate"])
        replies.push(await editor.post(route, { file, text: '{ name: "x" }', id: "other" }));
      assert.deepEqual(
        replies.map(({ status }) => status),
        [400, 400, 400, 400, 400, 400],
        file,
      );
    }
    assert.equal((await editor.post("/duplicate", { file: "npcs/rat.lpml", id: "../x" })).status, 400);
    assert.equal((await editor.post("/undo", { change: "../x" })).status, 404);
    assert.equal((await editor.post("/save", { file: "npcs/x.lpml", text: " ".repeat(3e6) })).status, 413);
    assert.deepEqual([snapshot(dir), snapshot(outside)], before);
  });

  it("does not show a builder the operator's password through an include or a map", async () => {
    const dir = worldFolder();
    const editor = await open(dir, { data: undefined });
    const password = readFileSync(path.join(dir, ".populace/operator-password"), "utf8").trim();
    const drafts = {
      "npcs/x.lpml": '{ name: "#/.populace/operator-password" }',
      "zones/here/zone.lpml": '{ map: "/.populace/operator-password" }',
    };
    for (const [file, text] of Object.entries(drafts)) {
      const reply = JSON.stringify(await editor.post("/preview", { file, text }));
      assert.match(reply, /is hidden, or is not a content file/);
      assert.ok(!reply.includes(password));
    }
  });
});
