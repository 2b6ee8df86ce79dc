import assert from "node:assert/strict";
import { rewriteLpml } from "../../../server/formats/lpml/editing/rewrite.js";
import { readLpml } from "../../../server/formats/lpml/index.js";
import { parseAlone } from "../../../server/formats/lpml/outline.js";
import { Folder } from "../../../server/loading/folder.js";
import { tempFolder } from "../../support/temp-folder.js";
import { withDamage } from "../damaged-folder.js";
import { mutateOneOf, slotsOf } from "../mutations.js";
import { verdictOn } from "../verdicts.js";

const FILES = {
  "main.lpml": String.raw`// a guard
{
  weapon name: "rusty" 'sword', /* joined */ "é\x41": [0x1f, 0o17, 0b1, -.5e3, +MAX_INT, NaN, undefined, true,],
  long: "He leans

         on the gate.\
  ", stats: "#./parts/stats.lpml", again: ["#/parts/list.json", { a\u0062: "\#./text" }],
}`,
  "parts/stats.lpml": '{ level: [1, 3], // range\n loot: "#./list.json" }',
  "parts/list.json": [["cheese", 75], { back: "#../leaf.lpml", twice: "#/leaf.lpml" }],
  "leaf.lpml": "{\n  a b: 'c', // d\n  e: [1, { f: null }],\n}",
};
const dir = tempFolder(FILES);

export const make = (random) => mutateOneOf(random, FILES);

export const attempt = (damage) =>
  withDamage(dir, damage, (file) => {
    const folder = new Folder(dir);
    const { document, problems } = readLpml(`${dir}/main.lpml`, folder);
    for (const [, key] of slotsOf(document?.value).slice(0, 20))
      assert.ok(document.positionOf([key, 0], "key").line > 0);
    // The editor writes into whatever can be read.
    const text = document && folder.text(file, 2 ** 24);
    const present = document && readLpml(file, folder).document.value;
    if (present?.constructor === Object && parseAlone(text).kind === "object")
      rewriteLpml(text, { present, wanted: { ...present, z: 1 } });
    return verdictOn(document, problems);
  });
