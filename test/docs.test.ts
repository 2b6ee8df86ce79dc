import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { populace } from "./support/cli.js";
import { tempFolder } from "./support/temp-folder.js";
import { field, tiledMap } from "./support/worlds.js";

const PAGES = [
  "README.md",
  "CONTRIBUTING.md",
  ...readdirSync("docs")
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];
const blocksOf = (page) =>
  [...readFileSync(page, "utf8").matchAll(/^```(\w+)\n(.*?)^```/gms)].map(([, language, text]) => ({ language, text }));
const node = (args, input) => execFileSync(process.execPath, args, { input, encoding: "utf8", stdio: "pipe" });

describe("the docs", () => {
  for (const page of PAGES) {
    const blocks = blocksOf(page);
    const programs = blocks.filter(({ language, text }) => language === "js" && text.startsWith("import"));
    programs.forEach(({ text }, index) => {
      it(`${page}: program ${index + 1} runs, and ends by itself`, () => {
        assert.doesNotThrow(() => node(["--input-type=module"], text));
      });
    });

    if (!blocks.some(({ text }) => text.includes("npx populace init my-world"))) continue;
    it(`${page}: its files and commands work in order`, () => {
      const world = path.join(tempFolder(), "my-world");
      const write = (name, text) => {
        mkdirSync(path.dirname(path.join(world, name)), { recursive: true });
        writeFileSync(path.join(world, name), text);
      };
      for (const { language, text } of blocks) {
        const [, name] = /^(?:\/\/|#) (\S+\.(?:lpml|txt))\n/.exec(text) ?? [];
        if (name) write(name, text);
        const [, map] = /map: "(.*?)"/.exec(text) ?? [];
        if (map) write(path.join(path.dirname(name), map), JSON.stringify(tiledMap(field(20))));
        for (const [, line] of language === "sh" ? text.matchAll(/^npx populace (?!serve)(.*?)(?: +#.*)?$/gm) : []) {
          const { status, stdout, stderr } = populace(
            ...line.split(" ").map((word) => word.replace("my-world", world)),
          );
          assert.deepEqual([status, stderr, stdout.includes('"refused"')], [0, "", false], `${line}\n${stdout}`);
        }
      }
      assert.match(populace("check", world).stdout, /^OK/);
    });
  }

  it("link only to files that exist", () => {
    for (const page of PAGES) {
      for (const [, target] of readFileSync(page, "utf8").matchAll(/\]\((?!http)([^)#]+)/g)) {
        assert.ok(existsSync(path.join(path.dirname(page), target)), `${page} links to ${target}`);
      }
    }
  });

  it("have a reference that is up to date: npm run reference", () => {
    assert.equal(readFileSync("docs/reference.md", "utf8"), node(["--import=tsx", "scripts/reference.ts"]));
  });
});
