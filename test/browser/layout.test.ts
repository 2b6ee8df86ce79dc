import assert from "node:assert/strict";
import { PNG } from "pngjs";
import { PHONE } from "./pages.js";
import { useSmallWorld } from "./small-world.js";

const SIDEWAYS = { viewport: { width: 700, height: 360 }, hasTouch: true };

const MARKET = {
  world: { player: { equipment: ["hat"] } },
  items: {
    hat: { slot: "head" },
    bun: { value: 1, actions: [{ when: "item used", do: [{ echo: "Tasty." }] }] },
    pebble: {},
  },
  npcs: { Ada: { greeting: "Buns!", shop: { sells: ["bun"] } } },
  quests: { errand: { giver: "Ada", steps: [{ reach: "well" }] } },
  places: { well: [1, 1] },
  spawns: [{ npc: "Ada", at: [16, 15] }],
  actions: [{ when: "speech", value: "please", do: [{ "give object": "bun" }, { "give object": "pebble" }] }],
};

/** Runs in the page. Names each pair of the elements that overlap, and each that leaves the window. */
function clashesAmong(elements) {
  const boxes = elements.map((element) => ({ name: element.className, box: element.getBoundingClientRect() }));
  return boxes.flatMap(({ name, box: { left, top, right, bottom } }, index) => [
    ...(left < 0 || top < 0 || right > innerWidth || bottom > innerHeight ? [`${name} is cut off`] : []),
    ...boxes
      .slice(0, index)
      .filter(({ box }) => box.left < right - 1 && left < box.right - 1 && box.top < bottom - 1 && top < box.bottom - 1)
      .map((other) => `${name} covers ${other.name}`),
  ]);
}

async function assertClear({ page }, ...selectors) {
  for (const selector of selectors) await page.locator(selector).waitFor();
  assert.deepEqual(await page.locator(selectors.join()).evaluateAll(clashesAmong), []);
}

/** How green the field is, from 0 to 255, beside the player and far from them, once it has faded in. */
async function lightOf({ page }, last = {}) {
  await page.evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))");
  const { data, width } = PNG.sync.read(await page.screenshot({ clip: { x: 0, y: 410, width: 590, height: 1 } }));
  const greenest = (from, to) => Math.max(...data.subarray(from * 4, to * 4).filter((_, at) => at % 4 === 1));
  const light = { near: greenest(540, width), far: greenest(0, 200) };
  return light.near > 50 && light.near === last.near ? light : lightOf({ page }, light);
}

/** Runs in the page, where it makes the emulated graphics card pass for a real one. */
function passForGraphicsCard() {
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (type, options) {
    return getContext.call(this, type, { ...options, failIfMajorPerformanceCaveat: false });
  };
  const { getParameter } = WebGLRenderingContext.prototype;
  WebGLRenderingContext.prototype.getParameter = function (name) {
    return name === 0x9246 ? "A card" : getParameter.call(this, name);
  };
}

describe("the screen in Chromium", function () {
  const { serve, join } = useSmallWorld(this);

  for (const [name, phone] of Object.entries({ upright: PHONE, "on its side": SIDEWAYS })) {
    it(`has room for the task, a dialog, its shop and the bag, on a phone ${name}`, async () => {
      await serve(MARKET);
      const ann = await join("ann", phone);
      await ann.chat("please");
      await ann.acceptQuest("Ada", "errand");
      await ann.type("shop ada");
      await assertClear(ann, ".tracker", ".tools", ".shop", ".dialog");
      await ann.button("Bag").tap();
      await assertClear(ann, ".tracker", ".tools", ".tool", ".dialog");
      await ann.reads(".bag", "pebble");
      assert.deepEqual([await ann.button("Use bun").count(), await ann.button(/^Use/).count()], [1, 1]);

      await ann.button("Close the panel").tap();
      await ann.button(/^Close$/).tap();
      await ann.page.getByRole("dialog").waitFor({ state: "detached" });
      await ann.glimpses(".narration", "Tasty.", () => ann.type("use bun"));
      await ann.button("Next target").tap();
      const corners = [".own", ".opponent", ".tracker", ".whereabouts", ".chat", ".ability-bar", ".tools"];
      await assertClear(ann, ...corners, ".coach");
    });
  }

  it("keeps a player in a corner of the map out from under the panels", async () => {
    await serve({ start: [[0, 0]] });
    const ann = await join("ann");
    await assertClear(ann, ".tag.me .name", ".own", ".whereabouts", ".coach");
    const left = await ann.page.locator(".tag.me").evaluate((pin) => pin.getBoundingClientRect().x);
    const { x, width } = await ann.page.locator(".own").boundingBox();
    assert.ok(left > x + width, `${left}`);
  });

  it("keeps the names and bubbles of a crowd apart", async () => {
    const actions = [{ when: "speech", value: "hello", do: [{ say: "Good day to you, stranger." }] }];
    const spawns = Array.from({ length: 15 }, (_, at) => ({
      npc: "bystander",
      at: [13 + (at % 5), 16 + Math.floor(at / 5)],
    }));
    await serve({ npcs: { bystander: { name: "a curious bystander", actions } }, spawns });
    const ann = await join("ann");
    await ann.chat("hello");
    await ann.page.locator(".bubble.placed").nth(2).waitFor();
    await ann.page.waitForFunction(
      `(${clashesAmong})([...document.querySelectorAll(".placed")]).length === 0 && document.querySelectorAll(".bubble.placed").length > 2`,
    );
    await ann.screenshot("crowd");
  });

  for (const renderer of ["2d", "webgl"]) {
    it(`darkens the night and a gloomy zone but not a room, with ${renderer}`, async () => {
      await serve({
        world: { "start time": "23:00", "day length": 100_000 },
        doors: { in: { at: [16, 15], to: "room" } },
        zones: {
          room: { title: "Room", indoors: true, doors: { down: { at: [11, 10], to: "crypt" } }, start: [[10, 10]] },
          crypt: { title: "Crypt", indoors: true, gloom: 80, start: [[10, 10]] },
        },
      });
      const ann = await join("ann", { prepare: renderer === "webgl" ? passForGraphicsCard : undefined });
      assert.ok(
        await ann.page.locator(".world canvas").evaluate((canvas, type) => !!canvas.getContext(type), renderer),
      );
      const beyond = async (title) => {
        await ann.glimpses(".headline", title, () => ann.type("step east"));
        return lightOf(ann);
      };
      const [night, room, crypt] = [await lightOf(ann), await beyond("Room"), await beyond("Crypt")];
      const isAbout = (green, share) => Math.abs(green / room.far - share) < 0.12;
      const seen = JSON.stringify({ night, room, crypt });
      assert.ok(isAbout(night.far, 0.53) && isAbout(night.near, 0.85), seen);
      assert.ok(isAbout(crypt.far, 0.2) && isAbout(crypt.near, 0.8), seen);
      await ann.page.close();
      ann.excuse(/GPU stall/);
    });
  }
});
