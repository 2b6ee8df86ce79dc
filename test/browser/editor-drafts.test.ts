import assert from "node:assert/strict";
import { cpSync, readFileSync } from "node:fs";
import { createServer, loadContent } from "../../server/index.js";
import { afterTest } from "../support/cleanup.js";
import { freePort } from "../support/services.js";
import { tempFolder } from "../support/temp-folder.js";
import { worldFolder } from "../support/worlds.js";
import { builderAt } from "./builder.js";
import { OUTAGE, usePages } from "./pages.js";

const RAT = "npcs/rat.lpml";
const DESK = { viewport: { width: 1440, height: 900 } };

describe("whose the editor's drafts are, in Chromium", function () {
  const openPage = usePages(this);
  const nameIn = (dir) => JSON.parse(readFileSync(`${dir}/${RAT}`, "utf8")).name;
  let server;
  let url;
  const linkFor = async (name) => url + (await server.editorLink(name));

  /** Serves a world in place of the last one. They share a save, so only the folder tells them apart. */
  async function serve(dir, data, port = 0) {
    await server?.close();
    server = createServer({ content: loadContent(dir), data, logger: { ...console, info() {} } });
    url = await server.listen(port);
    return new URL(url);
  }

  beforeEach(() =>
    afterTest(async () => {
      await server.close();
      server = undefined;
    }),
  );

  it("keeps them out of another world on the same port, and from another account", async () => {
    const [own, copy, data] = [worldFolder({ npcs: { rat: {} } }), tempFolder(), tempFolder()];
    cpSync(own, copy, { recursive: true });
    const { port } = await serve(own, data, await freePort());
    const builder = builderAt(await openPage(await linkFor("operator"), DESK));
    const { page, button, fill, press, quickOpen, reads, status, save, excuse } = builder;
    await reads("h1", "Your world");
    await quickOpen("rat");
    await fill("Name", "vole");

    await serve(copy, data, Number(port));
    await press("Control+Shift+s");
    await reads("[role=alert]", "Not saved. This page was opened for another world");
    await page.reload();
    await status("Saved");
    await button("Other drafts 1").waitFor();

    await serve(own, data, Number(port));
    await server.accounts.create("Bea", "", { role: "builder" });
    for (const [name, buttons] of Object.entries({ Bea: 0, operator: 1 })) {
      await page.goto(await linkFor(name));
      await reads(".top-bar .builder", name);
      assert.equal(await page.getByRole("button", { name: /Save all|Other drafts/ }).count(), buttons);
    }
    await quickOpen("rat");
    await save();
    assert.deepEqual([nameIn(own), nameIn(copy)], ["vole", "rat"]);
    excuse(/412/);
    excuse(OUTAGE);
  });

  it("holds those of no known world until the builder brings them in or discards them", async () => {
    const dir = worldFolder({ npcs: { rat: {} } });
    await serve(dir, tempFolder());
    const builder = builderAt(await openPage(await linkFor("operator"), DESK));
    const { page, click, reads, save, screenshot } = builder;
    await reads("h1", "Your world");
    await page.evaluate(async (file) => {
      const headers = { authorization: `Bearer ${localStorage.getItem("populace-editor-token")}` };
      const saved = await (await fetch(`/api/editor/file?file=${file}`, { headers })).json();
      const changes = { text: saved.text, value: { name: "vole" } };
      const bat = { ...saved, file: "npcs/bat.lpml", id: "bat", version: "" };
      for (const each of [saved, bat])
        localStorage.setItem(`populace-editor-draft:${each.file}`, JSON.stringify({ saved: each, changes }));
    }, RAT);
    await page.reload();
    await click("Other drafts 2");
    assert.equal(await page.getByRole("button", { name: "Save all" }).count(), 0);
    await page.getByText("Its world is not known").first().click();
    await screenshot("other-drafts");
    await click("Discard", page.getByRole("region", { name: "npcs/bat.lpml" }));
    await reads("dialog", "cannot be brought back");
    await click("Discard", page.getByRole("dialog"));
    await page.getByRole("region", { name: RAT }).getByRole("button", { name: "Bring in" }).click();
    await save();
    assert.equal(nameIn(dir), "vole");
    assert.deepEqual(await page.evaluate(() => Object.keys(localStorage)), ["populace-editor-token"]);
  });
});
