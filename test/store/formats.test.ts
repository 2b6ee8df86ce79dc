import assert from "node:assert/strict";
import { copyFileSync, readFileSync } from "node:fs";
import Database from "libsql";
import pg from "pg";
import { BREWING, PASSWORD, SAVE_WORLD } from "../fixtures/save-world.js";
import { itemsOf } from "../support/processes.js";
import { useServers } from "../support/servers.js";
import { usePostgres } from "../support/services.js";
import { tempFolder } from "../support/temp-folder.js";

// `fixtures/write-save.ts` says what was played before each save.

/** Tokens end by the wall clock, and a fixture is kept for years. */
const renewTokens = () => `update sessions set expires_at = ${Date.now() + 3_600_000};`;

function inSqlite(fixture, change) {
  const file = `${tempFolder()}/save.db`;
  copyFileSync(`${fixture}.db`, file);
  const db = new Database(file);
  db.exec(renewTokens() + change);
  db.close();
  return file;
}

async function inPostgres(fixture, url, change) {
  const client = new pg.Client(url);
  await client.connect();
  await client.query(readFileSync(`${fixture}.sql`, "utf8") + renewTokens() + change).finally(() => client.end());
  return url;
}

const npcsOf = ({ room }) => room.state.npcs;
const kindsNear = (game) => [...npcsOf(game).keys()].map((id) => id.split("#")[0]).sort();
const opinionOf = ({ journal }) => journal.standings.get("town").opinion;
const groundOf = ({ room }) =>
  [...room.state.loot.values()]
    .flatMap((bag) => [...itemsOf({ bag }), ...[...bag.coins].map(([coin, count]) => `${count} ${coin}`)])
    .sort();

/** What others say or show in answer to a line. */
async function answerTo(game, line) {
  const { length } = game.events;
  await game.command(line);
  await game.sync();
  return game.events
    .slice(length)
    .flatMap(({ type, who, text }) => (type === "said" && who === game.id ? [] : (text ?? [])));
}

/** The tests of what every format holds. `open` resolves to a server on the save, and a function to join it by name. */
function keepsWhatFormat1Held(open, fixture) {
  it("keeps accounts, and all that a character has", async () => {
    const { server, join } = await open();
    const ann = await join("ann");
    assert.deepEqual([ann.account.role, ann.me.level, ann.sheet.experience, opinionOf(ann)], ["builder", 2, 30, 2820]);
    assert.deepEqual(itemsOf(ann), ["sword", "lamp", "letter", "gem"]);
    assert.deepEqual(ann.bag.coins.toJSON(), { gold: 1, silver: 3 });
    assert.deepEqual([...ann.bag.items.values()].filter(({ equipped }) => equipped).length, 1);
    assert.deepEqual([...ann.journal.quests].map(([id, { task }]) => [id, task]).sort(), [
      ["easy", undefined],
      ["post", "Bring letter to hob."],
    ]);
    assert.match(ann.me.effects, /bless/);
    assert.equal((await ann.command("use bless")).reason, "cooldown");
    assert.deepEqual(await answerTo(ann, "rub"), ["Rubbed 2 times."]);
    const { guestToken: token } = JSON.parse(readFileSync(`${fixture}.json`, "utf8"));
    assert.deepEqual(itemsOf(await server.join("fay", { token })), ["sword", "gem"]);
  });

  it("keeps variables, plot, chats, spent scripts and heaps, and gives no item's key again", async () => {
    const { server, join } = await open();
    const ann = await join("ann");
    await ann.command("goto 5 6");
    await server.advance(3);
    assert.match((await answerTo(ann, "say tally"))[0], /^1 1 1 1 /);
    assert.deepEqual(await answerTo(ann, "say story"), ["We have met."]);
    assert.deepEqual(groundOf(ann), ["7 copper", "gem"]);
    for (const line of ["say boon", "say bell", "say gem", "take heap"]) await ann.command(line);
    assert.deepEqual(itemsOf(ann), ["sword", "lamp", "letter", "gem", "gem", "gem"]);
    assert.deepEqual(ann.bag.coins.toJSON(), { gold: 1, silver: 3, copper: 7 });
    const numbers = [...ann.bag.items.keys()].map((key) => Number(key.split(":")[1]));
    assert.ok(Math.max(...numbers) > 18, `${numbers}`);
    await ann.command("ask genie who");
    assert.equal(ann.dialog.text, "Nan");
  });

  it("keeps people's deaths, wounds, sleep, variables and routines", async () => {
    const { server, join } = await open();
    const gus = await join("gus");
    assert.deepEqual(kindsNear(gus), ["guard", "hob", "nod", "pilgrim"]);
    assert.ok(npcsOf(gus).get("guard#1").health < 100);
    assert.equal(npcsOf(gus).get("nod#1").status, "unconscious");
    assert.deepEqual(await answerTo(gus, "say drill"), ["Drill 2."]);
    await server.advance(31);
    assert.notEqual(npcsOf(gus).get("nod#1").status, "unconscious");
  });

  it("keeps what a person was given and robbed of", async () => {
    const { server, join } = await open();
    const gus = await join("gus");
    assert.deepEqual(groundOf(gus), ["9 copper", "gem", "gem"]);
    assert.equal((await gus.command("steal from hob")).ok, false);
    await gus.command("murder hob");
    await server.advance(10);
    assert.deepEqual(groundOf(gus), ["2 silver", "9 copper", "gem", "gem", "gem"]);
    assert.equal(opinionOf(await join("ann")), 2700);
  });

  it("keeps whom a guard is after", async () => {
    const { server, join } = await open();
    const [cat, bob] = [await join("cat"), await join("bob")];
    await server.advance(60);
    const isStruck = ({ id, events }) => events.some(({ type, target }) => type === "hit" && target === id);
    assert.deepEqual([cat, bob].map(isStruck), [true, false]);
  });

  it("settles what is owed to and by those who were away, once", async () => {
    const { server, join } = await open();
    for (let visit = 0; visit < 2; visit++) {
      const games = [await join("bob"), await join("gus"), await join("hal")];
      await server.advance(30);
      assert.deepEqual([...games.slice(0, 2).map(opinionOf), itemsOf(games[2])], [2000, 2000, ["sword", "apple"]]);
      for (const game of games) await game.leave();
    }
  });
}

function keepsWholeZones(open) {
  it("keeps deaths, respawn times, loot, stock and what NPCs hold", async () => {
    const { server, join } = await open();
    const ann = await join("ann");
    await ann.command("goto 5 6");
    await server.advance(3);
    assert.deepEqual(await answerTo(ann, "say tally"), ["1 1 1 1 1"]);
    const dan = await join("dan");
    assert.deepEqual([kindsNear(dan), groundOf(dan)], [["imp", "ogre", "trader"], ["skull"]]);
    for (const line of ["bye", "shop trader"]) await dan.command(line);
    assert.deepEqual(
      [...dan.shop.wares.values()].map(({ item, count }) => [item, count]),
      [["relic", 1]],
    );
    await dan.command("murder trader");
    await server.advance(800);
    assert.deepEqual(
      [kindsNear(dan), groundOf(dan)],
      [
        ["imp", "ogre", "trader"],
        ["gem", "skull"],
      ],
    );
    await server.advance(100);
    assert.deepEqual(kindsNear(dan), ["imp", "ogre", "rat", "trader"]);
  });
}

function carriesOn(open) {
  it("carries on a fight, a dialog and a waiting script", async () => {
    const { server, join } = await open();
    const [dan, eve] = [await join("dan"), await join("eve")];
    assert.equal(dan.dialog.text, "Will you hear it all?");
    await dan.command("choose 1");
    assert.equal(dan.dialog.text, "That is all.");
    assert.deepEqual([eve.me.target, npcsOf(eve).get("ogre#1").target], ["ogre#1", "eve"]);
    await server.advance(10);
    const strikers = new Set(eve.events.filter(({ type }) => type === "hit").map(({ who }) => who));
    assert.deepEqual([...strikers].sort(), ["eve", "ogre#1"]);
    await server.advance(BREWING - 100);
    assert.deepEqual(itemsOf(dan), ["sword", "relic"]);
    await server.advance(100);
    assert.deepEqual(itemsOf(dan), ["sword", "relic", "potion"]);
    assert.equal(dan.events.filter(({ text }) => text === "It is ready.").length, 1);
  });
}

for (const kind of ["SQLite", "PostgreSQL"])
  describe(`in ${kind}`, () => {
    const postgres = kind === "PostgreSQL" && usePostgres();
    const serve = useServers();
    const opener =
      (fixture, change = "") =>
      async () => {
        const database = postgres
          ? await inPostgres(fixture, await postgres.newDatabase(), change)
          : inSqlite(fixture, change);
        const server = await serve(SAVE_WORLD, { database, data: tempFolder() });
        return { server, join: (name) => server.join(name, { password: PASSWORD }) };
      };

    describe("a save of format 1", () => {
      const fixture = "test/fixtures/format-1-full";
      keepsWhatFormat1Held(opener(fixture), fixture);
    });

    describe("a save of format 2", () => {
      const fixture = "test/fixtures/format-2";
      keepsWhatFormat1Held(opener(fixture), fixture);
      keepsWholeZones(opener(fixture));
      carriesOn(opener(fixture));
    });

    describe("a save of format 2 with no snapshots, as after a crash", () =>
      keepsWholeZones(opener("test/fixtures/format-2", "delete from zone_facts where key = 'snapshot'")));
  });
