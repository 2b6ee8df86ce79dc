import assert from "node:assert/strict";
import { type TestRoom, testRoom } from "populace/testing";
import { GameRoom } from "../src/game-room.js";
import { TILE } from "../src/state.js";

const [KITCHEN, CELLAR] = [3.5, 16.5].map((x) => ({ x: x * TILE, y: 3.5 * TILE }));

describe("the game", () => {
  let game: TestRoom<GameRoom>;
  beforeEach(async () => {
    game = await testRoom(GameRoom);
  });
  afterEach(() => game.close());

  it("has a rat that is back within the hour", async () => {
    const ann = await game.join({ name: "Ann" });
    game.room.npcs.kill("rat#1");
    await game.advance(3600);
    assert.ok(ann.state.world.npcs.has("rat#2"));
  });

  it("pays for a rat's tail", async () => {
    const ann = await game.join({ name: "Ann" });
    const me = ann.state.players.get(ann.sessionId)!;
    ann.send("walk", CELLAR);
    await game.advance(10);
    assert.ok(me.hp < 100);
    for (let swing = 0; swing < 3; swing++) ann.send("swing");
    ann.send("walk", KITCHEN);
    await game.advance(10);
    assert.deepEqual(me.bag.toJSON(), { rat_tail: 1 });

    ann.send("talk", "cook");
    ann.send("answer", { number: 1 });
    await game.settle();
    assert.deepEqual(me.bag.toJSON(), { coins: 5 });
  });

  it("brings back a player whom the rat has killed", async () => {
    const killers: string[] = [];
    game.room.npcs.on("died", ({ by }) => killers.push(by));
    const ann = await game.join();
    ann.send("walk", CELLAR);
    await game.advance(300);
    assert.deepEqual(killers, ["rat#1"]);
    assert.deepEqual(ann.state.players.get(ann.sessionId)!.toJSON(), { name: "guest", hp: 100, bag: {}, ...KITCHEN });
  });
});
