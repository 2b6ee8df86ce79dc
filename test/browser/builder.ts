import type { Player } from "./player.js";

const exact = { exact: true };

/** What a builder does in the editor, by the names that a screen reader would give its controls. */
export function builderAt(visitor: Player) {
  const { page } = visitor;
  const button = (name, within = page) => within.getByRole("button", { name, ...exact }).last();
  const field = (label, within = page) => within.getByLabel(label, exact).and(page.locator(":not(fieldset)")).last();
  const group = (name, within = page) => within.getByRole("group", { name, ...exact }).last();
  const click = (name, within = page) => button(name, within).click();
  const fill = (label, text, within = page) => field(label, within).fill(text);
  const tab = (name) => page.getByRole("navigation", { name: "Views" }).getByRole("link", { name }).click();
  const status = (text) => page.locator(".file-header [role=status]").getByText(text, exact).waitFor();

  /** Takes the best match in the picker that is open. */
  async function choose(search) {
    await page.getByRole("dialog").getByRole("combobox").fill(search);
    await page.keyboard.press("Enter");
    await page.getByRole("dialog").waitFor({ state: "detached" });
  }

  async function pick(name, search, within = page) {
    await click(name, within);
    await choose(search);
  }

  async function create(kind, id) {
    await click("New");
    await page.getByRole("dialog").getByLabel("Kind").selectOption(kind);
    await page.getByRole("dialog").getByRole("textbox").fill(id);
    await click("Create");
    await visitor.reads("h1", id);
  }

  async function quickOpen(search) {
    await page.keyboard.press("Control+k");
    await choose(search);
  }

  async function save() {
    await status("Unsaved");
    await page.keyboard.press("Control+s");
    await status("Saved");
  }

  const screenshot = (name) => visitor.screenshot(`editor-${name}`);
  const { reads, press } = visitor;
  const excuse = (pattern) => visitor.excuse(pattern);
  return {
    page,
    reads,
    press,
    excuse,
    screenshot,
    button,
    field,
    group,
    click,
    fill,
    tab,
    status,
    pick,
    create,
    quickOpen,
    save,
  };
}
