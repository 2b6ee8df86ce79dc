import assert from "node:assert/strict";
import { nextRoom, useProcesses } from "../support/processes.js";
import { usePostgres, useRedis } from "../support/services.js";
import { villageFolder } from "../support/village.js";
import { field } from "../support/worlds.js";

const hasHob = (game) => game.room.state.npcs.has("hob#1");
const whenSeen = (game, test) =>
  new Promise((resolve) => (test() ? resolve() : game.room.onStateChange(() => test() && resolve())));

describe("a person in a cluster", () => {
  const [redis, postgres] = [useRedis(), usePostgres()];
  const { serve, join } = useProcesses();

  it("goes between processes, and is in only one of them even when held up at the door", async () => {
    // A day takes ten seconds, in which hob goes to the road and back.
    const hob = {
      greeting: "Hello.",
      routine: [
        { at: "bed", from: "0:00" },
        { at: "ditch", from: "12:00" },
      ],
    };
    const road = { rows: field(21, 11), places: { ditch: [2, 5] }, doors: { west: { at: [0, 5], to: "here/east" } } };
    const plan = {
      world: { "day length": 10 },
      rules: { "busy after": 12 },
      start: [[18, 6]],
      places: { bed: [18, 5] },
      zones: { road, farm: {} },
    };
    const flags = ["--redis", redis.url, "--database", await postgres.newDatabase()];
    const servers = await Promise.all([1, 2].map(() => serve(villageFolder({ hob }, plan), ...flags)));
    const [ann, bob] = [await join(servers[0], "ann"), await join(servers[1], "bob")];
    await Promise.all([nextRoom(bob), bob.command("goto east")]);
    assert.equal(new Set([ann, bob].map((game) => game.room.connection.transport.ws.url.split("/")[2])).size, 2);
    let together = 0;
    const isWithBoth = () => hasHob(ann) && hasHob(bob);
    // The news of his leaving may only be waiting in the other socket.
    const confirm = () => Promise.all([ann.sync(), bob.sync()]).then(() => (together += Number(isWithBoth())));
    for (const game of [ann, bob]) game.room.onStateChange(() => isWithBoth() && confirm());

    // If he has left again by the time that the command arrives, there is another day.
    do for (const game of [bob, ann]) await whenSeen(game, () => hasHob(game));
    while (!(await ann.command("talk hob")).ok);
    await whenSeen(ann, () => !ann.dialog);
    await whenSeen(bob, () => hasHob(bob));
    assert.deepEqual([together, ann.events.findLast(({ type }) => type === "parted").reason], [0, "busy"]);
  });
});
