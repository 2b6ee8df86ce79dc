import assert from "node:assert/strict";
import { positionAt } from "../../server/protocol/index.js";
import { useServers } from "../support/servers.js";
import { DEMO } from "../support/worlds.js";

const eventsOf = (game, type, who) => game.events.filter((event) => event.type === type && event.who === who);
const linesOf = (game, who) => eventsOf(game, "said", who).map(({ text }) => text);
const rowOf = (game) => positionAt(game.me, game.now()).y;

describe("the demo world's scripts", () => {
  const serve = useServers();
  let server;
  let ann;

  beforeEach(async () => {
    server = await serve(DEMO, { seed: 1 });
    ann = await server.join("ann");
  });

  async function run(line, seconds = 0) {
    assert.equal((await ann.command(line)).ok, true, line);
    await server.advance(seconds);
  }

  async function advanceUntil(test) {
    for (let tenths = 0; !test(); tenths++) {
      assert.ok(tenths < 1200, `Still not true after two minutes: ${test}`);
      await server.advance(0.1);
    }
  }

  async function enterForest() {
    await run("goto 23 2", 10);
    await advanceUntil(() => ann.room.state.zone === "forest");
  }

  async function giveAnn(kind) {
    const room = await server.room("town");
    const { inventories, population } = room.zone;
    room.act(() => inventories.grant(population.players.get("ann"), inventories.make(kind, 1)));
    await server.settle();
  }

  it("the poacher calls three helpers two seconds after he is attacked, and urges them on a second later", async () => {
    const posse = () => [...ann.room.state.npcs.keys()].filter((id) => /^(ruffian|hound)#/.test(id)).sort();
    await enterForest();
    await run("attack poacher");
    await advanceUntil(() => linesOf(ann, "poacher#1").length > 0);
    await server.advance(1.8);
    assert.deepEqual(posse(), []);
    await server.advance(0.3);
    assert.deepEqual(posse(), ["hound#1", "ruffian#1", "ruffian#2"]);
    for (const id of posse()) assert.equal(ann.room.state.npcs.get(id).target, "ann");

    await server.advance(5);
    assert.deepEqual(linesOf(ann, "poacher#1"), ["Bad choice, ann. I never hunt alone.", "Get stuck in, lads!"]);
    const [first, second] = eventsOf(ann, "said", "poacher#1");
    assert.ok(Math.abs(second.t - first.t - 3) < 0.02, `${second.t - first.t} seconds`);
    assert.equal(posse().length, 3);
  });

  it("the hedge wizard casts a fireball in 4% of her rounds, each independent of the last", async () => {
    const ROUNDS = 5000;
    const WIZARD = "hedge_wizard#1";
    await enterForest();
    await run("attack hedge_wizard");
    await advanceUntil(() => ann.room.state.npcs.get(WIZARD).target === "ann");
    const room = await server.room("forest");
    const { kernel, population } = room.zone;
    const castIn: number[] = [];
    let rounds = 0;
    kernel.events.on("*", (event) => {
      if (event.who !== WIZARD) return;
      if (event.type === "used" && event.ability === "fireball") castIn.push(rounds);
      if (["hit", "missed"].includes(event.type) && !event.ability && !event.free) rounds++;
    });
    for (let second = 0; rounds < ROUNDS; second++) {
      assert.ok(second < ROUNDS * 10, `The fight stopped after ${rounds} rounds.`);
      // Both are kept alive, so that one fight gives the whole sample.
      room.act(() => {
        for (const id of [WIZARD, "ann"]) population.get(id).health.set(100, kernel.now);
      });
      server.clock.advance(1);
    }
    await server.settle();
    assert.ok(eventsOf(ann, "hit", WIZARD).some(({ ability }) => ability === "fireball"));

    const deviation = Math.sqrt(ROUNDS * 0.04 * 0.96);
    assert.ok(Math.abs(castIn.length - ROUNDS * 0.04) < 3.3 * deviation, `${castIn.length} fireballs`);
    // The gaps are geometric. 16.27 is chi-squared for three degrees of freedom at p = 0.001.
    const gaps = castIn.slice(1).map((round, index) => round - castIn[index]);
    const edges = [0, 7, 17, 34, Number.POSITIVE_INFINITY];
    const chiSquared = edges.slice(1).reduce((sum, most, index) => {
      const expected = gaps.length * (0.96 ** edges[index] - 0.96 ** most);
      const seen = gaps.filter((gap) => gap > edges[index] && gap <= most).length;
      return sum + (seen - expected) ** 2 / expected;
    }, 0);
    assert.ok(chiSquared < 16.27, `chi-squared is ${chiSquared}`);
  });

  it("the doorkeeper keeps a player out of the party, and lets them walk away", async () => {
    await run("goto party", 15);
    assert.equal(rowOf(ann), 31);
    assert.deepEqual(linesOf(ann, "doorkeeper#1"), ["Private party, ann, and you're not on my list."]);
    assert.equal(eventsOf(ann, "refused", "ann")[0].reason, "prevented");
    await run("goto farmyard", 5);
    assert.ok(rowOf(ann) < 31);
    assert.equal(linesOf(ann, "doorkeeper#1").length, 1);
  });

  it("the doorkeeper lets in the player who gave him cheese, and nobody else", async () => {
    const bob = await server.join("bob");
    await giveAnn("cheese");
    await run("goto stile", 15);
    await run("give cheese to gorse", 1);
    await bob.command("goto party");
    await run("goto party", 15);
    assert.ok(rowOf(ann) > 31);
    assert.equal(rowOf(bob), 31);
    assert.equal(eventsOf(ann, "emoted", "reveller#1")[0].text, "reveller cheers.");
    await run("goto farmyard", 5);
    assert.ok(rowOf(ann) < 31);
  });

  it("the midden slime eats a corpse in the farmyard, leaves its loot, and burps three seconds later", async () => {
    const SLIME = "midden_slime#1";
    await run("goto 13 29", 10);
    assert.deepEqual(eventsOf(ann, "echoed", SLIME), []);
    // A rat may die just outside the yard.
    await advanceUntil(() => {
      if (!ann.me.target) void ann.command("attack rat");
      return eventsOf(ann, "echoed", SLIME).length > 0;
    });
    await run("stop", 4);
    const [[swallowed], [burped]] = [eventsOf(ann, "echoed", SLIME), eventsOf(ann, "emoted", SLIME)];
    assert.match(swallowed.text, /swallows the corpse/);
    assert.equal(burped.text, "midden slime burps.");
    assert.ok(Math.abs(burped.t - swallowed.t - 3) < 0.02, `${burped.t - swallowed.t} seconds`);
    assert.ok([...ann.room.state.loot.values()].some(({ decayed, items }) => decayed && items.size > 0));
  });

  it("an apple is eaten when it is used", async () => {
    await giveAnn("apple");
    await run("use apple", 1);
    assert.ok(ann.events.some(({ text }) => text === "ann crunches an apple, core and all."));
    assert.ok(![...ann.bag.items.values()].some(({ item }) => item === "apple"));
  });
});
