import assert from "node:assert/strict";
import { itemsOf, useProcesses } from "../support/processes.js";
import { on, scriptedFolder } from "../support/scripted.js";
import { tempFolder } from "../support/temp-folder.js";

describe("an exchange that a restart cuts in two", () => {
  const { serve, join } = useProcesses();
  const hasItem = (kind) => (game) => itemsOf(game).includes(kind);
  const seesWolf = ({ room }) => room.state.npcs.has("wolf#1");
  const CASES = [
    ["SIGKILL", "the goods", { "give object": "key" }, hasItem("key"), ["key"]],
    ["SIGTERM", "the goods", { "give object": "key" }, hasItem("key"), ["key"]],
    ["SIGKILL", "the price, if the goods cannot be saved", { "create mobile": "wolf" }, hasItem("gem"), ["gem"]],
    ["SIGTERM", "even goods that a crash would lose", { "create mobile": "wolf" }, seesWolf, []],
  ];

  for (const [signal, what, goods, isSettled, expected] of CASES)
    it(`gives ${what}, after ${signal}`, async () => {
      const script = on("speech", [{ "take item": "gem" }, { delay: 3 }, goods]);
      const dir = scriptedFolder([script], { items: { gem: {} }, world: { player: { inventory: ["gem"] } } });
      const flags = ["--data", tempFolder()];
      const first = await serve(dir, ...flags);
      const before = await join(first, "ann");
      await before.command("say please");
      assert.deepEqual(itemsOf(before), []);
      await first.stop(signal);
      const ann = await join(await serve(dir, ...flags), { token: before.token });
      while (!isSettled(ann)) await new Promise((resolve) => ann.room.onStateChange.once(resolve));
      assert.deepEqual(itemsOf(ann), expected);
    });
});
