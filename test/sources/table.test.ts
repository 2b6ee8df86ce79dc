import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";

const rows = readFileSync("docs/sources.md", "utf8")
  .split("\n")
  .filter((line) => line.startsWith("| ") && !line.startsWith("| Feature |"))
  .map((line) => line.slice(2, -2).split(" | "));

const titlesIn = (file) =>
  [...readFileSync(file, "utf8").matchAll(/\b(?:it|describe)\(\s*"(.+?)",/g)].map(([, title]) => title);

describe("the table of sources", () => {
  it("names for each feature files that exist", () => {
    assert.ok(rows.length > 0);
    for (const [feature, , home] of rows) {
      for (const file of home.split(", ")) assert.ok(existsSync(file.slice(1, -1)), `${feature}: there is no ${file}`);
    }
  });

  it("names for each feature tests that exist", () => {
    for (const [feature, , , tests] of rows) {
      for (const test of tests.split("<br>")) {
        const [, file, title] = /^`(.+?)` “(.+)”$/.exec(test) ?? assert.fail(`${feature}: ${test} names no test`);
        assert.ok(titlesIn(file).includes(title), `${feature}: ${file} has no test “${title}”`);
      }
    }
  });
});
