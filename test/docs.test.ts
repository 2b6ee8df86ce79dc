import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { createNpcs } from "../server/core/index.js";
import { blocksOf, Reader } from "./support/reader.js";
import { usePostgres, useRedis } from "./support/services.js";

const GUIDES = ["README.md", "docs/building.md", "docs/operating.md"];
const DOCS = readdirSync("docs")
  .filter((name) => name.endsWith(".md"))
  .map((name) => `docs/${name}`);
const EXAMPLES = ["examples/host-game/README.md", "examples/meadow/README.md"];
const PAGES = ["README.md", "CONTRIBUTING.md", "CHANGELOG.md", ...EXAMPLES, ...DOCS];

const read = (page) => readFileSync(page, "utf8");
const proseOf = (page) => read(page).replace(/^```.*?^```/gms, "");
const linksOf = (page) =>
  [...proseOf(page).matchAll(/(?:\]\(|src=")(?!https?:)([^)"#]*)(?:#([^)"]*))?/g)].map(([, file, anchor]) => ({
    file: file ? path.join(path.dirname(page), file) : page,
    anchor,
  }));
/** As GitHub makes them. */
const anchorsOf = (page) =>
  [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );

describe("the docs", () => {
  let reader;
  beforeEach(() => {
    reader = new Reader();
  });
  afterEach(() => reader.stopServer());

  for (const page of PAGES.filter((page) => !GUIDES.includes(page))) {
    const blocks = blocksOf(page);
    blocks
      .filter(({ isProgram }) => isProgram)
      .forEach(({ text }, index) => {
        it(`${page}: program ${index + 1} runs, and ends by itself`, () => {
          reader.copy({ "my-world": "starter", starter: "starter", content: "content" });
          reader.runProgram(text);
        });
      });

    if (!blocks.some(({ text }) => text.includes("populace init my-world"))) continue;
    it(`${page}: its files and commands work in order`, async () => {
      await reader.follow(
        blocks.filter(({ isProgram }) => !isProgram),
        { drawsMaps: true },
      );
      assert.match(reader.run("populace check my-world"), /^OK/);
    });
  }

  it("README.md: builds a world, and embeds it", async () => {
    const printed = await reader.follow(blocksOf("README.md"));
    assert.match(printed, /^Good morning! Mind the rats\.$/m);
    await reader.sees("tame rat");
  });

  it("docs/building.md: ends with the world that it promises", async () => {
    const printed = await reader.follow(blocksOf("docs/building.md"));
    for (const pattern of [/^OK: 2 zones/m, /wood\/hut/, /"said".*I pay for tusks, ann/, /"died".*"who":"boar#/])
      assert.match(printed, pattern);
    await reader.sees("Mab");
  });

  describe("docs/operating.md", () => {
    const [redis, postgres] = [useRedis(), usePostgres()];

    it("moves ann from one process to a cluster", async () => {
      reader.addresses["redis://127.0.0.1:6379"] = redis.url;
      reader.addresses["postgres://populace:PASSWORD@127.0.0.1:5432/populace"] = await postgres.newDatabase();
      const printed = await reader.follow(blocksOf("docs/operating.md"));
      assert.match(printed, /^populace_players 1$/m);
      assert.equal(reader.server.urls.length, 2);
      const [, password] = /the password (\S+)/.exec(printed);
      assert.equal((await reader.play({ name: "ann", password })).account.role, "builder");
    });
  });

  it("give npx a populace command only after installing it, since npx would fetch someone else's", () => {
    for (const page of PAGES) {
      const code = blocksOf(page).map(({ text }) => text);
      const [before, ...after] = code.join("").split("npx populace");
      if (after.length > 0) assert.match(before, /npm install \S+populace-\S+\.tgz/, page);
      assert.doesNotMatch(read(page), /npm (i|install|add) (-\S+ )*populace\b(?!-)/, page);
    }
  });

  it("name the tarballs that packing writes", () => {
    const { version } = JSON.parse(read("package.json"));
    const named = PAGES.flatMap((page) => read(page).match(/populace-(core-)?[\d.]+tgz/g) ?? []);
    assert.deepEqual([...new Set(named)].sort(), [`populace-${version}.tgz`, `populace-core-${version}.tgz`]);
  });

  it("quote the meadow as it is", () => {
    const unindented = (text) => text.replace(/^ +/gm, "");
    const [, quoted] = /^\/\/ with-core\.js\n(.*?)^```/ms.exec(read("docs/core.md"));
    assert.ok(unindented(read("examples/meadow/with-core.js")).includes(unindented(quoted)));
  });

  it("link only to files and headings that exist", () => {
    const broken = PAGES.flatMap((page) =>
      linksOf(page)
        .filter(({ file, anchor }) => !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor)))
        .map(({ file, anchor }) => `${page} links to ${file}${anchor ? `#${anchor}` : ""}`),
    );
    assert.deepEqual(broken, []);
  });

  it("are all listed in the README", () => {
    const listed = linksOf("README.md").map(({ file }) => file);
    assert.deepEqual(
      DOCS.filter((page) => !listed.includes(page)),
      [],
    );
  });

  it("describe every member of Npcs, and every field of an NPC", () => {
    const npcs = createNpcs({ content: "starter" });
    const names = [...Object.keys(npcs), ...Object.keys(npcs.all()[0])];
    npcs.close();
    assert.deepEqual(
      names.filter((name) => !RegExp(`\`${name}[\`(]`).test(read("docs/api.md"))),
      [],
    );
  });

  it("have a reference that is up to date: npm run reference", () => {
    const written = execFileSync(process.execPath, ["--import=tsx", "scripts/reference.ts"], { encoding: "utf8" });
    assert.equal(read("docs/reference.md"), written);
  });
});
