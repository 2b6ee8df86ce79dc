import assert from "node:assert/strict";
import { populace } from "../support/cli.js";
import { FARMER, villageFolder } from "../support/village.js";

describe("populace where", () => {
  const hob = {
    routine: [...FARMER.routine, { at: "barn", from: "12:00", until: "13:00", days: "sunday" }],
    routines: { ill: [{ at: "bed", from: "0:00", do: "groaning in pain" }] },
  };
  const where = (...args) =>
    populace(
      "where",
      args[0],
      villageFolder(
        { hob, rat: {}, peasant: FARMER, wat: { type: "peasant" } },
        { spawns: [{ npc: "rat", at: [1, 1] }] },
      ),
      ...args.slice(1),
    );

  it("says where someone is, and why", () => {
    const asked = [
      ["--at", "3 am", "--plot", "start"],
      ["--at", "1:55"],
      ["--at", "5:10"],
      ["--at", "Sunday 12:30"],
      ["--at", "noon", "--plot", "Ill"],
    ];
    assert.deepEqual(
      asked.map((flags) => where("Hob", ...flags).stdout.trim()),
      [
        'hob#1, monday 03:00: in farm at 8, 5 (barn), at farm/barn from 02:00 until 05:00, doing "milk cows".',
        "hob#1, monday 01:55: in road at 8, 5, on the way to farm/barn for 02:00, 40% of the way through this zone.",
        "hob#1, monday 05:10: in farm at 8, 5 (barn), waiting until 05:50, by the entry for farm/barn from 02:00 until 05:00.",
        "hob#1, sunday 12:30: in farm at 8, 5 (barn), at barn from 12:00 until 13:00.",
        'hob#1, monday 12:00: in here at 2, 5 (bed), at bed from 00:00, doing "groaning in pain".',
      ],
    );
    const { zone, x, isWalking } = JSON.parse(where("hob", "--at", "1:55", "--json").stdout);
    assert.deepEqual([zone, x, isWalking], ["road", 8, true]);
  });

  it("names the cause of a mistake", () => {
    const cases = [
      [["hbo"], /Did you mean "hob"/],
      [["rat"], /no routine. It is spawned in here/],
      [["peasant"], /is the type of other NPCs/],
      [["hob", "--at", "25:00"], /--at must be a time/],
      [["hob", "--plot", "il"], /Did you mean "ill"/],
    ];
    for (const [args, cause] of cases) {
      const { status, stderr } = where(...args);
      assert.equal(status, 1);
      assert.match(stderr, cause);
    }
  });
});
