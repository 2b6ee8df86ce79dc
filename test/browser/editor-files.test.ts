import assert from "node:assert/strict";
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { builderAt } from "./builder.js";
import { useEditor } from "./editor.js";

const [RAT, ZONE] = ["npcs/rat.lpml", "zones/farm/zone.lpml"];

describe("the editor's files in Chromium", function () {
  const { edit, read, write, file, server, open: visit } = useEditor(this, { world: "starter" });
  const open = async (file) => builderAt(await edit({ file }));

  it("renames with references, duplicates, deletes what is unused, and undoes", async () => {
    const zone = read(ZONE);
    const { page, click, reads, excuse, screenshot } = await open(RAT);
    const dialog = page.getByRole("dialog");
    await click("Rename");
    await dialog.getByRole("textbox").fill("vole");
    await reads("dialog", ZONE);
    await screenshot("rename");
    await click("Rename", dialog);
    await reads("h1", "vole");
    assert.equal(read(ZONE), zone.replace('"rat"', '"vole"'));

    await click("Delete");
    await reads("dialog", /Used in 1 place.*spawns › 2 › npc/);
    await click("Delete", dialog);
    await dialog.getByRole("alert").waitFor();
    await screenshot("delete");
    excuse(/status of 4/);
    await click("Cancel");

    await click("Duplicate");
    await click("Duplicate", dialog);
    await reads("h1", "vole_2");
    await click("Delete");
    await reads("dialog", "Nothing uses it.");
    await click("Delete", dialog);
    await reads("h1", "Your world");
    assert.equal(existsSync(file("npcs/vole_2.lpml")), false);

    await page.getByRole("link", { name: "History" }).click();
    await page.getByRole("button", { name: /^Undo: Delete/ }).click();
    await page.getByRole("row").nth(4).waitFor();
    await screenshot("history");
    assert.equal(read("npcs/vole_2.lpml"), read("npcs/vole.lpml").replace('  "formerly": "rat",\n', ""));
  });

  it("makes a zone, and finds a place for its door", async () => {
    const { create, click, fill, field, pick, save } = await open(RAT);
    await create("Zone", "cellar");
    await click("Add Doors");
    await click("Add to Doors");
    await fill("Doors name", "stairs");
    await field("Form of At").selectOption("x, y, width, height");
    await pick("Find: To", "yard");
    await save();
    assert.match(read("zones/cellar/zone.lpml"), /stairs"?: \{ "?at"?: \[1, 1, 1, 1\], "?to"?: "farm\/yard" \}/);
  });

  it("keeps unsaved changes across files and a reload, and saves a new file with one that names it", async () => {
    const { page, create, click, fill, field, quickOpen, status } = await open(RAT);
    await fill("Loot 1, item", "crumb");
    await create("Item", "crumb");
    await page.reload();
    await status("Unsaved");
    await quickOpen("rat");
    assert.equal(await field("Loot 1, item").inputValue(), "crumb");
    await click("Save all 2");
    await status("Saved");
    assert.match(read(RAT), /\["crumb", 75\]/);
    assert.match(read("items/crumb.lpml"), /name: "crumb"/);
  });

  it("loses neither edit when someone else has changed the file", async () => {
    const before = read(RAT);
    const { page, button, click, fill, press, reads, status, excuse, screenshot } = await open(RAT);
    await fill("Name", "vole");
    write(RAT, before.replace('"teeth"', '"claws"'));
    await press("Control+s");
    await reads("[role=alert]", "Your edit and theirs fit together.");
    await click("Merge and save");
    await status("Saved");
    const merged = before.replace('"teeth"', '"claws"').replace('"name": "rat"', '"name": "vole"');
    assert.equal(read(RAT), merged);

    await fill("Name", "shrew");
    await fill("Aggro range", "3");
    write(RAT, merged.replace('"vole"', '"mouse"').replace("[5, 100]", "[9, 100]"));
    await press("Control+s");
    await reads(".conflict fieldset", /mouse.*shrew/s);
    assert.equal(await button("Merge and save").isDisabled(), true);
    await page.getByLabel("Keep mine").check();
    await screenshot("conflict");
    await click("Merge and save");
    await status("Saved");
    assert.equal(
      read(RAT),
      merged.replace("vole", "shrew").replace("[5, 100]", "[9, 100]").replace('range": 2', 'range": 3'),
    );
    excuse(/409/);
  });

  it("finds unsaved files and places, and offers to save what a file needs with it", async () => {
    const { page, create, click, fill, pick, press, quickOpen, reads, status, excuse, screenshot } = await open(ZONE);
    await click("Add to Places");
    await fill("Places name", "nest");
    await fill("nest, x", "12");
    await fill("nest, y", "13");
    await create("Item", "spare");
    await create("NPC", "vole");
    await quickOpen("rat");
    await click("Add Follows");
    await pick("Find: Follows", "vole");
    await quickOpen("vole");
    await click("Add Routine");
    await fill("From", "6:00");
    await pick("Add a setting to Routine 1", "At");
    await pick("Find: At", "farm/nest");
    await quickOpen("rat");
    await press("Control+s");
    await reads("dialog ul", /^npcs\/rat.lpml\s*npcs\/vole.lpml\s*zones\/farm\/zone.lpml$/);
    await screenshot("save-together");
    await click("Save together");
    await status("Saved");
    assert.match(read("npcs/vole.lpml"), /farm\/nest/);
    excuse(/422/);

    await quickOpen("spare");
    await click("Discard");
    await reads("dialog", "cannot be brought back");
    await click("Discard", page.getByRole("dialog"));
    await reads("h1", "Your world");
    assert.equal(existsSync(file("items/spare.lpml")), false);
  });

  it("says that the game has not taken a save, until the error is mended", async () => {
    write("items/crumb.lpml", "{ name: 5 }");
    await server().reload([file("items/crumb.lpml")]);
    const { page, fill, press, reads, status, save, quickOpen, screenshot } = await open(RAT);
    await fill("Name", "vole");
    await press("Control+s");
    await status("Not in the game yet");
    await reads(".held-back", /has not taken.*items\/crumb.lpml, line 1/s);
    await screenshot("held-back");
    await page.locator(".held-back a").click();
    await reads("h1", "crumb");
    await fill("Text of the file", '{ name: "crumb" }');
    await save();
    await quickOpen("rat");
    await status("Saved");
    assert.equal(await page.locator(".held-back").count(), 0);
  });

  it("notices that someone else has mended the error", async () => {
    write("items/crumb.lpml", "{ name: 5 }");
    await server().reload([file("items/crumb.lpml")]);
    const { page, fill, press, status } = await open(RAT);
    await fill("Name", "vole");
    await press("Control+s");
    await status("Not in the game yet");
    write("items/crumb.lpml", '{ name: "crumb" }');
    await server().reload([file("items/crumb.lpml")]);
    await status("Saved");
    assert.equal(await page.locator(".held-back").count(), 0);
  });

  it("shows none of a proxy's error page", async () => {
    const { page, fill, press, reads, excuse } = await open(RAT);
    await page.route("**/save", (route) =>
      route.fulfill({ status: 502, contentType: "text/html", body: "<h1>502</h1>" }),
    );
    await fill("Name", "vole");
    await press("Control+s");
    await reads("[role=alert]", /^Not saved. The server cannot be reached. Try again in a moment.$/);
    excuse(/502/);
  });

  it("shows one draft in every tab, so that a save in one loses nothing of another", async () => {
    const first = await edit({ file: RAT });
    const [one, other] = [first, await visit(`/editor/#file=${RAT}`, { beside: first })].map(builderAt);
    await other.status("Saved");
    await one.fill("Name", "vole");
    await other.status("Unsaved");
    await other.fill("Aggro range", "3");
    await other.save();
    await one.status("Saved");
    assert.match(read(RAT), /"vole".*range": 3/s);
    assert.equal(await one.field("Aggro range").inputValue(), "3");
  });

  it("keeps an edit to a file that someone else has deleted", async () => {
    write("items/crumb.lpml", '{ name: "crumb" }\n');
    const { fill, press, reads, save, excuse } = await open("items/crumb.lpml");
    await fill("Name", "crust");
    rmSync(file("items/crumb.lpml"));
    await server().reload();
    await press("Control+s");
    await reads("[role=alert]", "Save again to make it anew");
    await save();
    assert.equal(read("items/crumb.lpml"), '{ name: "crust" }\n');
    excuse(/409/);
  });
});

describe("signing in to the editor in Chromium", function () {
  const { open, edit, server } = useEditor(this, { world: "starter" });

  it("refuses a player, admits a builder, and signs out", async () => {
    const { accounts } = server();
    for (const [name, role] of Object.entries({ Ann: "player", Bea: "builder" }))
      await accounts.setPassword(await accounts.create(name, "", { role }), "a long password");
    const { fill, press, reads, click, excuse, screenshot } = builderAt(await open("/editor"));
    await fill("Name", "Ann");
    await fill("Password", "a long password");
    await press("Enter");
    await reads("[role=alert]", "The editor is for builders.");
    await screenshot("sign-in");
    excuse(/403/);
    await fill("Name", "Bea");
    await press("Enter");
    await reads(".top-bar", "Bea");
    await click("Sign out");
    await reads("h1", "Sign in");
  });

  it("lets a builder who has lost the role sign in as someone else", async () => {
    const { page, reads, excuse } = builderAt(await edit());
    await reads("h1", "Your world");
    await server().accounts.setRole(await server().accounts.named("Builder1"), "player");
    await page.reload();
    await reads("h1", "Sign in");
    await reads("[role=alert]", "Your unsaved changes are kept.");
    excuse(/40[13]/);
  });

  it("follows the private link, and takes its key out of the address", async () => {
    await server().accounts.create("Bea", "", { role: "builder" });
    const { page, reads } = await open(await server().editorLink("Bea"));
    await reads(".top-bar", "Bea");
    assert.equal(new URL(page.url()).hash, "");
  });
});

describe("the editor with 5,000 NPC files in Chromium", function () {
  function prepare(folder) {
    for (let count = 0; count < 5000; count++)
      writeFileSync(`${folder}/npcs/extra_${count}.lpml`, `{ name: "extra", long: "Ticket ${count * 7}." }`);
  }
  const { edit, read } = useEditor(this, { world: "starter", prepare });

  it("draws only what is in view, and finds a file by its name or its text", async () => {
    const { page, fill, press, reads, quickOpen, click, pick, save } = builderAt(await edit());
    const rows = page.getByRole("listbox", { name: "Files" }).getByRole("option");
    await rows.first().waitFor();
    assert((await rows.count()) < 100);
    await fill("Search files", "Ticket 34993");
    await rows.getByText("extra_4999").waitFor();
    await press("Enter");
    await reads("h1", "extra_4999");
    await quickOpen("extra_12");
    await reads("h1", /^extra_12$/);
    await click("Add Follows");
    await pick("Find: Follows", "4321");
    await save();
    assert.match(read("npcs/extra_12.lpml"), /follows: "extra_4321"/);
  });
});
