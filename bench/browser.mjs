// The game in Chromium among wandering crowds: its frame rate, its work for each frame, and how soon input shows.
import { join } from "node:path";
import { createServer, loadContent } from "populace";
import { tsImport } from "tsx/esm/api";
import { makeWorld, median, percentile, readFile, report, writeFiles } from "./harness.mjs";
import { seeded } from "./world.mjs";

const { launchChromium } = await tsImport("../test/browser/chromium.ts", import.meta.url);

/** In this window the game shows exactly `SCREEN` of the benchmarks' tiles. */
const WINDOW = { width: 1280, height: 768 };
const SCREEN = { width: 40, height: 24 };
const TILE = WINDOW.width / SCREEN.width;
const CROWDS = {
  few: { npcs: 50, ...SCREEN },
  many: { npcs: 500, ...SCREEN },
  // As dense as `many`, so about 500 of them are on the screen.
  vast: { npcs: 5000, width: 98, height: 98 },
};
const WARM_UP_MS = 4000;
const MEASURE_MS = 8000;
const PRESSES = 10;
const FRAME_MS = 1000 / 60;
/** Sooner than this, an effect feels like part of the press. */
const INSTANT_MS = 100;

/** An open field with the player in the middle, who sees all of it. */
function writeField({ npcs, width, height }) {
  const dir = makeWorld({ size: 8, npcs: 0, players: 1 });
  const map = readFile(dir, "zones/field/map.tmj");
  const layers = map.layers.map((layer) => ({ ...layer, width, height, data: Array(width * height).fill(0) }));
  const below = seeded(1);
  const free = Array.from({ length: width * height }, (_, tile) => [tile % width, Math.floor(tile / width)]);
  const spawns = Array.from({ length: npcs }, () => ({ npc: "deer", at: free.splice(below(free.length), 1)[0] }));
  writeFiles(dir, {
    "zones/field/map.tmj": { ...map, width, height, layers },
    "zones/field/zone.lpml": { map: "map.tmj", view: 64, start: [[width / 2, height / 2]], spawns },
  });
  return dir;
}

async function inCrowd(browser, crowd, measure) {
  const dir = writeField(crowd);
  const logger = { ...console, debug() {}, info() {} };
  const server = createServer({ content: loadContent(dir), logger, data: join(dir, ".populace") });
  const page = await browser.newPage({ viewport: WINDOW });
  try {
    await page.goto(`${await server.listen(0)}/?name=ann`);
    await page.locator(".tag.me").waitFor({ timeout: 120_000 });
    await page.waitForTimeout(WARM_UP_MS);
    return await measure(page);
  } finally {
    await page.close();
    await server.close();
  }
}

/** Runs in the page. Gives the gaps between frames. */
function watchFrames(milliseconds) {
  const times = [];
  return new Promise((resolve) => {
    requestAnimationFrame(function note(time) {
      times.push(time);
      if (time - times[0] < milliseconds) requestAnimationFrame(note);
      else resolve(times.slice(1).map((at, index) => at - times[index]));
    });
  });
}

async function measureFrames(page) {
  const devtools = await page.context().newCDPSession(page);
  // The thread's own clock leaves out other programs' turns.
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const read = async () =>
    new Map((await devtools.send("Performance.getMetrics")).metrics.map(({ name, value }) => [name, value]));
  const before = await read();
  const gaps = await page.evaluate(watchFrames, MEASURE_MS);
  const after = await read();
  const perFrame = (name) => ((after.get(name) - before.get(name)) * 1000) / gaps.length;
  return {
    "frames a second": (gaps.length * 1000) / gaps.reduce((sum, gap) => sum + gap),
    "99th percentile of a frame's length, ms": percentile(gaps, 0.99),
    "script for each frame, ms of CPU": perFrame("ScriptDuration"),
    "the whole main thread for each frame, ms of CPU": perFrame("TaskDuration"),
  };
}

/** Runs in the page. Times the next press, until the end of the first frame in which an element has come or moved. */
function timeNextPress(selector) {
  const look = () => document.querySelector(selector)?.style.transform;
  const before = look();
  let pressedAt;
  const pressed = new AbortController();
  for (const type of ["pointerdown", "keydown"])
    addEventListener(type, ({ timeStamp }) => (pressedAt = timeStamp), { capture: true, signal: pressed.signal });
  const taken = new Promise((resolve) => {
    // This follows the game's own callback in each frame, and a message waits until the frame is painted.
    requestAnimationFrame(function check() {
      if (look() === before) return requestAnimationFrame(check);
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve(performance.now() - pressedAt);
      port2.postMessage(0);
      pressed.abort();
    });
  });
  return { taken };
}

async function measurePresses(page) {
  const { keyboard, mouse } = page;
  const presses = {
    "a key, until the player moves": [".tag.me", (round) => keyboard.press(round % 2 ? "a" : "d")],
    // Whether it lands on the ground or on an NPC, the player sets off.
    "a click, until the player moves": [
      ".tag.me",
      (round) => mouse.click(WINDOW.width / 2 + (round % 2 ? -6 : 6) * TILE, WINDOW.height / 2),
    ],
    "a key, until the bag opens": [".bag", () => keyboard.press("b")],
  };
  const times = {};
  for (const [name, [selector, press]] of Object.entries(presses)) {
    const taken = [];
    for (let round = 0; round < PRESSES; round++) {
      const timer = await page.evaluateHandle(timeNextPress, selector);
      await press(round);
      taken.push(await timer.evaluate(({ taken }) => taken));
      await mouse.move(0, WINDOW.height / 2);
      await keyboard.press("Escape");
      // Until the player has come to rest.
      await page.waitForTimeout(1000);
    }
    if (taken.some(Number.isNaN)) throw new Error(`${name}: it happened before the press`);
    times[name] = median(taken);
  }
  return times;
}

const rendererOf = (page) =>
  page.locator(".world canvas").evaluate((canvas) => (canvas.getContext("2d") ? "2D canvas" : "WebGL"));

export default async function inBrowser() {
  const browser = await launchChromium();
  try {
    const play = async (page) => ({
      renderer: await rendererOf(page),
      frames: await measureFrames(page),
      presses: await measurePresses(page),
    });
    const few = await inCrowd(browser, CROWDS.few, play);
    const many = await inCrowd(browser, CROWDS.many, play);
    const vast = await inCrowd(browser, CROWDS.vast, measureFrames);
    console.log(`Chromium ${browser.version()} with no graphics card, on the ${many.renderer} renderer`);
    console.log("500 wandering NPCs on the screen / 50");
    for (const [name, value] of Object.entries(many.frames)) report(name, value, few.frames[name]);
    for (const [name, value] of Object.entries(many.presses)) report(`${name}, ms`, value, few.presses[name]);
    console.log("5,000 in sight, a tenth of them on the screen / 500");
    for (const [name, value] of Object.entries(vast)) report(name, value, many.frames[name]);
    console.log("500 on the screen / what feels smooth");
    report("frames a second", many.frames["frames a second"], 1000 / FRAME_MS, { atLeast: 0.9 });
    for (const [name, value] of Object.entries(many.presses)) report(`${name}, ms`, value, INSTANT_MS, { atMost: 1 });
  } finally {
    await browser.close();
  }
}
