import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";

const LIST = new URL("../../shared/SCENARIOS.md", import.meta.url);

describe("the faults that NPC systems are known for", () => {
  if (!existsSync(LIST)) return void it("is skipped, because ../shared/SCENARIOS.md is absent");

  it("each have a test whose title begins with their name", () => {
    const entries = readFileSync(LIST, "utf8").match(/^- .*/gm);
    const names = entries.map((entry) => /\*\*(.+?):\*\*/.exec(entry)[1]);
    const titles = readdirSync(new URL(".", import.meta.url), { recursive: true })
      .filter((file) => file.endsWith(".test.ts"))
      .flatMap((file) => readFileSync(new URL(file, import.meta.url), "utf8").match(/(?<=^ *it\(").*/gm) ?? []);
    assert.deepEqual(
      names.filter((name) => !titles.some((title) => title.startsWith(`${name}: `))),
      [],
    );
  });
});
