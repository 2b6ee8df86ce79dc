import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readFileSync, realpathSync, symlinkSync } from "node:fs";
import { connect } from "../../server/protocol/index.js";
import { populace, whileServing } from "../support/cli.js";
import { describeWithData } from "../support/shared-data.js";
import { tempFolder } from "../support/temp-folder.js";
import { RESTLESS, tiledMap, worldFolder } from "../support/worlds.js";

const GUARDED = {
  npcs: { gate_guard: { name: "guard", greeting: "Move along.", randomMovement: { ...RESTLESS, maxTiles: 1 } } },
  spawns: [{ npc: "gate_guard", at: [10, 2] }],
};
const eventsOf = ({ stdout }) =>
  stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

describe("populace init", () => {
  it("writes a world that passes check, and never writes over one", () => {
    const dir = `${tempFolder()}/my world`;
    assert.equal(populace("init", dir).status, 0);
    assert.match(populace("check", dir).stdout, /^OK: 1 zone, /);
    const mine = tempFolder({ "world.lpml": "mine" });
    const { status, stderr } = populace("init", mine);
    assert.deepEqual([status, readFileSync(`${mine}/world.lpml`, "utf8")], [1, "mine"]);
    assert.match(stderr, /already has world.lpml/);
  });

  it("copies no save or password from a starter that has been served", () => {
    const [copy, dir] = [tempFolder({ "starter/.populace/operator-password": "secret" }), tempFolder()];
    for (const name of ["package.json", "starter", "dist/server"]) cpSync(name, `${copy}/${name}`, { recursive: true });
    symlinkSync(realpathSync("node_modules"), `${copy}/node_modules`);
    execFileSync(process.execPath, [`${copy}/dist/server/cli/main.js`, "init", dir]);
    assert.deepEqual([existsSync(`${dir}/world.lpml`), existsSync(`${dir}/.populace`)], [true, false]);
  });
});

describe("populace check", () => {
  it("prints each problem as file:line:column, and exits 1 only for errors", () => {
    const dir = worldFolder({
      files: { "npcs/a.lpml": "{ name: a }", "npcs/b.lpml": '{ name: "b", runOnAction: true }' },
    });
    const { status, stdout, stderr } = populace("check", dir);
    const starts = stdout
      .trim()
      .split("\n")
      .map((line) => line.slice(dir.length).split(" ")[0]);
    assert.deepEqual([status, starts, stderr], [1, ["/npcs/a.lpml:1:9:", "/npcs/b.lpml:1:14:"], ""]);
    assert.equal(populace("check", worldFolder({ npcs: { b: { runOnAction: true } } })).status, 0);
  });
});

describe("populace inspect", () => {
  it("prints LPML as written, and a map's blocked tiles", () => {
    const dir = worldFolder({
      files: { "npcs/a.lpml": '{ Odd Key: "#/_b.json" }', "_b.json": [1], "m.json": tiledMap([".#", "#."]) },
    });
    assert.deepEqual(JSON.parse(populace("inspect", `${dir}/npcs/a.lpml`).stdout), { "Odd Key": [1] });
    const { width, height, blocked } = JSON.parse(populace("inspect", `${dir}/m.json`).stdout);
    assert.deepEqual(
      [width, height, blocked],
      [
        2,
        2,
        [
          [1, 0],
          [0, 1],
        ],
      ],
    );
  });

  it("gives a missing file one line", () => {
    const { status, stderr } = populace("inspect", `${tempFolder()}/nowhere.tmx`);
    assert.equal(status, 1);
    assert.match(stderr, /^\S+nowhere.tmx:1:1: .*does not exist.*\n$/);
  });
});

describeWithData("populace inspect, outside a content folder", "tiled", (dir) => {
  it("finds tilesets beside the folder of maps", () => {
    assert.equal(JSON.parse(populace("inspect", `${dir}/tuxemon/maps/route2.tmx`).stdout).blocked.length, 132);
  });
});

describe("populace simulate", () => {
  it("keeps the start zone awake, and repeats itself for a seed", () => {
    const dir = worldFolder(GUARDED);
    const [first, again, other] = ["7", "7", "8"].map((seed) =>
      eventsOf(populace("simulate", dir, "--seconds", "30", "--seed", seed)),
    );
    assert.deepEqual(first, again);
    assert.notDeepEqual(first, other);
    assert.deepEqual(first[0], {
      t: 0,
      type: "spawned",
      zone: "here",
      who: "gate_guard#1",
      x: 10,
      y: 2,
      level: 1,
      gender: "neuter",
    });
    assert.deepEqual(Object.keys(first.at(-1)), ["t", "type", "zone", "who", "from", "path"]);
    assert.ok(first.at(-1).t > 27);
  });

  it("plays a file, however it was saved", () => {
    const play =
      "\ufeff# A visit\r\n\r\n0   ann JOIN 11 2\r\n1\tann talk guard\r\n20.5 ann bye\r\n21 ann fly\r\n30 ann leave\r\n";
    const dir = worldFolder({ ...GUARDED, files: { "play.txt": play } });
    const events = eventsOf(populace("simulate", dir, "--seconds", "90", "--play", `${dir}/play.txt`));
    const story = events.filter(({ type }) => !/walked|stopped/.test(type)).map(({ t, type }) => `${t} ${type}`);
    assert.deepEqual(story, ["0 spawned", "0 joined", "1 talked", "1 said", "20.5 parted", "21 refused", "30 left"]);
    assert.ok(events.at(-1).t <= 30);
  });

  it("keeps the character of a player who leaves and joins again", () => {
    const play = "0 ann join 35 23\n1 ann ask grumble call me Bo\n2 ann leave\n3 ann join\n4 ann ask grumble who am I";
    const { stdout } = populace("simulate", "content", "--seconds", "5", "--play", `${tempFolder({ play })}/play`);
    assert.match(stdout, /Bo\. Still silly/);
  });

  it("refuses a bad play file or option before it starts", () => {
    const dir = worldFolder({
      files: { "a.txt": "soon ann join\n1 ann join 99 1\n", "b.txt": "0 ann join\n1 bob bye\n" },
    });
    const attempts = [
      ["--play", `${dir}/a.txt`],
      ["--play", `${dir}/b.txt`],
      ["--play", `${dir}/c.txt`],
      ["--seconds", "-1"],
    ];
    const expected = [
      /a.txt:1:1: a line is.*\n.*a.txt:2:1: \[99, 1\] is blocked/,
      /b.txt:2:1: bob is not in the game/,
      /^ENOENT[^\n]*\n$/,
      /number of seconds/,
    ];
    attempts.forEach((args, index) => {
      const { status, stdout, stderr } = populace("simulate", dir, ...args);
      assert.deepEqual([status, stdout], [1, ""]);
      assert.match(stderr, expected[index]);
    });
  });
});

describe("populace odds", () => {
  const dir = () =>
    worldFolder({
      npcs: { wild_boar: { loot: ["tusk", ["tusk", 10]], coins: { silver: [3, 25] } } },
      items: { tusk: { value: 20 } },
    });

  it("prints each drop's exact chance and the expected value, for an id or a file", () => {
    const expected = [
      "Drop    Chance  Average count  Average value",
      "tusk    55%     0.6            12",
      "silver  25%     0.75           7.5",
      "Expected value: 19.5 copper\n",
    ].join("\n");
    assert.equal(populace("odds", "Wild Boar", dir()).stdout, expected);
    assert.equal(populace("odds", `${dir()}/npcs/wild_boar.lpml`).stdout, expected);
    assert.equal(JSON.parse(populace("odds", "wild_boar", dir(), "--json").stdout).drops[1].chance, 25);
  });

  it("suggests the NPC that was meant", () => {
    const { status, stderr } = populace("odds", "wild_bore", dir());
    assert.deepEqual([status, /Did you mean "wild_boar"/.test(stderr)], [1, true]);
  });
});

describe("populace serve", () => {
  it("runs the demo world on loopback, prints its URL, and stops cleanly", async () => {
    const code = await whileServing([], async (url) => {
      assert.match(url, /^http:\/\/127\.0\.0\.1:\d+$/);
      assert.match(await (await fetch(url)).text(), /<title>Populace/);
      const game = await connect(url, { name: "ann" });
      assert.deepEqual([game.room.state.zone, game.room.state.npcs.size > 0], ["town", true]);
      await game.leave();

      const second = populace("serve", "--data", tempFolder(), "--port", new URL(url).port);
      assert.equal(second.status, 1);
      assert.match(second.stderr, /(^|\n)Cannot listen on .*Choose one with --port.\n$/);
    });
    assert.equal(code, 0);
  });

  it("moves NPCs on the real clock", async () => {
    await whileServing([worldFolder(GUARDED), "--data", tempFolder()], async (url) => {
      const game = await connect(url.replace("http", "ws"));
      const guard = game.room.state.npcs.get("gate_guard#1");
      const { walk } = guard;
      await new Promise((resolve) => game.room.onStateChange.once(resolve));
      assert.notEqual(guard.walk, walk);
      await game.leave();
    });
  });
});
