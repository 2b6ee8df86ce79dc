import assert from "node:assert/strict";
import { cpSync, readFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { populace } from "../support/cli.js";
import { startProcess } from "../support/processes.js";
import { tempFolder } from "../support/temp-folder.js";
import { builderAt } from "./builder.js";
import { usePages } from "./pages.js";

const MODULE = `
import { defineAction, defineCondition, defineTrigger, reference, text, z } from "${pathToFileURL("dist/server/index.js")}";

export const longSpeech = defineTrigger({
  name: "longSpeech",
  args: z.int().min(2).max(20),
  sentence: "When a player says {value} words or more.",
  hasCause: true,
  listen({ kernel, population, locator }, raise) {
    kernel.events.on("said", ({ who, text }) => {
      const cause = population.players.get(who);
      if (cause) raise(locator.everyOwner(), { cause, matches: (least) => text.split(" ").length >= least });
    });
  },
});

export const initial = defineCondition({
  name: "hasInitial",
  args: z.string().regex(/^[a-z]$/),
  sentence: "Their name begins with {value}.",
  isAboutSomeone: true,
  test: (letter, { subject }) => subject.name.toLowerCase().startsWith(letter),
});

export const hawk = defineAction({
  name: "hawkWares",
  args: z
    .strictObject({ item: reference("items"), price: z.number().positive(), cry: text.optional(), mood: z.enum(["calm", "veryLoud"]).default("calm") })
    .transform((wares) => ({ ...wares, price: wares.price.toFixed(2) })),
  sentence: "Hawk {value}.",
  performer: "required",
  check: ({ price }, { refuse }) => price > 100 && refuse("nobody would pay that."),
  run({ item, price, cry = "", mood }, { stage, performer, fill }) {
    const line = fill(cry) + " " + item + " for " + price;
    stage.run(performer, "say " + (mood === "veryLoud" ? line.toUpperCase() : line));
  },
});`;

describe("the editor with a game's own words, named with --module", function () {
  const openPage = usePages(this);

  it("offers, edits, checks, saves and runs them", async () => {
    const [world, module] = [tempFolder(), path.join(tempFolder({ "words.mjs": MODULE }), "words.mjs")];
    cpSync("starter", world, { recursive: true });
    const server = await startProcess(["serve", world, "--module", module, "--data", tempFolder(), "--port", "0"]);
    const ann = await openPage(`${server.url}/?name=ann`);
    await ann.page.locator(".tag.me").waitFor();
    const key = /#key=[\w-]+/.exec(server.printed.join("\n"))[0];
    const builder = builderAt(
      await openPage(`${server.url}/editor/${key}`, { viewport: { width: 1440, height: 900 } }),
    );
    const { page, click, field, fill, group, pick, press, quickOpen, reads, save, screenshot, tab } = builder;
    const complains = (text) => reads(".field-problems", text);

    await reads("h1", "Your world");
    await quickOpen("npcs/farmer");
    await tab("Scripts");
    await pick("Add a script", "words or more");
    await fill("Long speech", "50");
    await pick("Options of Script 2", "If");
    await pick("Add a condition to If", "name begins");
    await fill("Has initial", "Ann");
    await pick("Add an action to Script 2", "hawk");
    await pick("Find: Item", "cheese");
    await fill("Price", "0");
    await click("Add cry to Hawk wares");
    await fill("Cry", "{player}, buy");
    await click("Add mood to Hawk wares");
    await field("Mood").selectOption("very loud");
    await complains("must be at most 20, not 50");
    await screenshot("own-words");
    await complains('"has initial" cannot be "Ann". It must fit /^[a-z]$/');
    await complains("must be more than 0");
    await fill("Long speech", "3");
    await fill("Has initial", "a");
    await fill("Price", "500");
    await complains("nobody would pay that");
    await press("Control+s");
    await reads("[role=alert]", /nothing was saved/i);
    builder.excuse(/422/);

    await fill("Price", "2,5");
    await save();
    assert.match(readFileSync(path.join(world, "npcs/farmer.lpml"), "utf8"), /"when": "long speech",\s+"value": 3,/);
    assert.match(populace("check", world, "--module", module).stdout, /^OK/);
    await page.reload();
    assert.equal(await field("Price", group("Script 2")).inputValue(), "2.5");

    await page.getByRole("link", { name: "Live" }).click();
    await page.locator(".live-roster [role=option]", { hasText: "farmer#1" }).click();
    await page.getByRole("button", { name: "Fire long speech 3" }).waitFor();
    await ann.chat("well met, farmer");
    await ann.reads(".log", "ANN, BUY CHEESE FOR 2.50");
    await reads(".live-note", /Ran\s*long speech 3/);
    await screenshot("own-words-live");
    await Promise.all([page.close(), ann.page.close()]);
  });
});
