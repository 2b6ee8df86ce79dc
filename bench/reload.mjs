// The longest that the zones wait while content is reloaded, or a large map is served. ONLY picks worlds by name.
import { cpSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { createServer, loadContent } from "populace";
import { blocksOf, reportPause } from "./blocks.mjs";
import { makeWorld, readFile, writeFiles } from "./harness.mjs";

const ZONES = 20;
const NPCS = 1000;
const KINDS = 25;
const FILES = 5000;
const CATEGORIES = 100_000;
const ROUNDS = 3;

const actions = [
  { when: "speech", value: "hello", do: [{ say: "Hello." }] },
  { when: "every", value: 600, do: [{ emote: "yawns." }] },
];

/** Serves a world with some zones awake, and gives `measure` ways to change it. */
async function serving(dir, awake, measure) {
  const logger = { ...console, debug() {}, info() {}, error() {} };
  const server = createServer({ content: loadContent(dir), watch: false, logger, data: join(dir, ".populace") });
  const url = await server.listen(0);
  const wake = async (id) => {
    const room = await server.room(id);
    room.zone.isWatched = true;
    room.act(() => room.zone.wake(room.zone.kernel.now));
  };
  /** As for its first player, who asks for a seat and then enters. */
  const open = async (name) => {
    const seat = (body) =>
      fetch(`${url}/api/join`, { method: "POST", headers: { "content-type": "application/json" }, body });
    // The first request loads the code of `fetch`.
    await seat("[]");
    const blocks = await blocksOf(async () => {
      const response = await seat("{}");
      if (!response.ok) throw new Error(await response.text());
      await wake("field");
    });
    reportPause(name, [blocks]);
  };
  /** `write` changes files, and gives their names, or nothing for all. */
  const reload = async (write, round, loads) => {
    const changed = write(round)?.map((name) => join(dir, name));
    return blocksOf(async () => {
      if ((await server.reload(changed)) !== loads) throw new Error(`${changed} did${loads ? " not" : ""} load`);
    });
  };
  const pauseOf = async (name, write, loads = true) => {
    const rounds = [];
    for (let round = 0; round < ROUNDS; round++) rounds.push(await reload(write, round, loads));
    reportPause(name, rounds);
  };
  const edit = (name, change) => (round) => {
    const keys = readFile(dir, name);
    writeFiles(dir, { [name]: { ...keys, ...change(round, keys) } });
    return [name];
  };
  try {
    for (const id of awake) await wake(id);
    await measure({ pauseOf, edit, url, open });
  } finally {
    await server.close();
  }
}

const newLevel = (round) => ({ level: round + 2 });
const newFormerId = (round) => ({ formerly: `elk${round}` });
const newRule = (round) => ({ rules: { respawn: round + 61 } });
const oneSpawnLess = (_, { spawns }) => ({ spawns: spawns.slice(1) });

function oneTreeLess(_, { layers }) {
  const { data } = layers.at(-1);
  data[data.findIndex(Boolean)] = 0;
  return { layers };
}

/** Each zone has its own kinds of NPC, with a script that waits for speech and one on a timer. */
async function realm() {
  const dir = makeWorld({ size: 128, npcs: NPCS, players: 1 });
  const field = readFile(dir, "zones/field/zone.lpml");
  const zones = Array.from({ length: ZONES }, (_, zone) => `zone${zone}`);
  for (const [zone, id] of zones.entries()) {
    const spawns = field.spawns.map(({ at }, index) => ({ npc: `deer${zone * KINDS + (index % KINDS)}`, at }));
    cpSync(join(dir, "zones/field"), join(dir, "zones", id), { recursive: true });
    writeFiles(dir, { [`zones/${id}/zone.lpml`]: { ...field, spawns } });
    for (const { npc } of spawns.slice(0, KINDS))
      writeFiles(dir, { [`zones/${id}/npcs/${npc}.lpml`]: { type: "deer", actions } });
  }
  rmSync(join(dir, "zones/field"), { recursive: true });
  writeFiles(dir, { "world.lpml": { "start zone": "zone0" } });
  console.log(` ${ZONES} waking zones of ${NPCS} NPCs`);
  await serving(dir, zones, async ({ pauseOf, edit }) => {
    await pauseOf("an NPC's file", edit("zones/zone0/npcs/deer0.lpml", newLevel));
    await pauseOf("the type of every NPC", edit("npcs/deer.lpml", newLevel));
    await pauseOf("a map", edit("zones/zone0/map.tmj", oneTreeLess));
    await pauseOf("world.lpml", edit("world.lpml", newRule));
    await pauseOf("every file", () => undefined);
    await pauseOf("a former id, which all zones take at once", edit("zones/zone0/npcs/deer0.lpml", newFormerId));
  });
}

async function crowd() {
  console.log(" One waking zone of 10,000 NPCs");
  const dir = makeWorld({ size: 512, npcs: 10_000, players: 1 });
  await serving(dir, [], async ({ pauseOf, edit, open }) => {
    await open("opening it");
    await pauseOf("their file", edit("npcs/deer.lpml", newLevel));
    await pauseOf("the zone's file", edit("zones/field/zone.lpml", oneSpawnLess));
    await pauseOf("the map", edit("zones/field/map.tmj", oneTreeLess));
    await pauseOf("world.lpml", edit("world.lpml", newRule));
  });
  await serving(dir, [], ({ open }) => open("opening it from its snapshot"));
}

async function spawns() {
  console.log(" A sleeping zone of 100,000 spawns");
  await serving(makeWorld({ size: 512, npcs: 100_000, players: 1 }), [], async ({ pauseOf, edit }) => {
    await pauseOf("the zone's file", edit("zones/field/zone.lpml", oneSpawnLess));
    await pauseOf("their file", edit("npcs/deer.lpml", newLevel));
  });
}

function aimlOf(round) {
  const category = (index) =>
    `<category><pattern>TELL ME OF ${index} *</pattern><template>It is <star/> ${round}.</template></category>`;
  return `<aiml>\n${Array.from({ length: CATEGORIES }, (_, index) => category(index)).join("\n")}\n</aiml>`;
}

function dialogOf(round) {
  const node = (index) => ({
    say: `Line ${round}.`,
    choices: [{ say: "Go on.", next: `n${(index + 1) % 1000}` }, { say: "Bye." }],
  });
  return { start: "n0", nodes: Object.fromEntries(Array.from({ length: 1000 }, (_, at) => [`n${at}`, node(at)])) };
}

async function files() {
  const dir = makeWorld({ size: 64, npcs: 100, players: 1 });
  for (let index = 0; index < FILES; index++)
    writeFiles(dir, { [`npcs/deer${index}.lpml`]: { type: "deer", actions } });
  console.log(` ${FILES} NPC files`);
  await serving(dir, ["field"], async ({ pauseOf, edit }) => {
    await pauseOf("one of them", edit("npcs/deer7.lpml", newLevel));
    await pauseOf("the type of them all", edit("npcs/deer.lpml", newLevel));
    await pauseOf("every file", () => undefined);
    await pauseOf("a dialog of 1,000 nodes", (round) => {
      writeFiles(dir, { "dialogs/tale.lpml": dialogOf(round) });
      return ["dialogs/tale.lpml"];
    });
    await pauseOf(`AIML of ${CATEGORIES} categories`, (round) => {
      mkdirSync(join(dir, "personalities"), { recursive: true });
      writeFileSync(join(dir, "personalities/sage.aiml"), aimlOf(round));
      return ["personalities/sage.aiml"];
    });
  });
}

const packed = (data) => deflateSync(Uint32Array.from(data)).toString("base64");

function tmxOf({ width, height, layers }, encode) {
  const size = `width="${width}" height="${height}"`;
  const body = layers.map(({ name, data }) => `<layer name="${name}" ${size}>${encode(data)}</layer>`).join("\n");
  return `<map ${size} tilewidth="32" tileheight="32"><tileset firstgid="1" source="tiles.tsj"/>${body}</map>`;
}

/** The loader tells a map's format from its text. */
const MAP_FORMATS = {
  "JSON, as lists": (map) => JSON.stringify(map),
  "JSON, with zlib": (map) => {
    const pack = (layer) => ({ ...layer, encoding: "base64", compression: "zlib", data: packed(layer.data) });
    return JSON.stringify({ ...map, layers: map.layers.map(pack) });
  },
  "TMX, as CSV": (map) => tmxOf(map, (data) => `<data encoding="csv">${data}</data>`),
  "TMX, with zlib": (map) => tmxOf(map, (data) => `<data encoding="base64" compression="zlib">${packed(data)}</data>`),
};

function tilesetOf(round) {
  const tile = (id) => ({ id, properties: [{ name: "height", type: "int", value: round }] });
  return { tilewidth: 32, tileheight: 32, tiles: Array.from({ length: 10_000 }, (_, id) => tile(id)) };
}

const download = (url) => new Promise((done) => get(url, (response) => response.resume().on("end", done)));

/** 2,048 × 2,048 is as many tiles as a map may have. */
async function maps() {
  const dir = makeWorld({ size: 2048, npcs: 100, players: 1 });
  const [name, tileset] = ["zones/field/map.tmj", "zones/field/tiles.tsj"];
  writeFiles(dir, { [tileset]: tilesetOf(0) });
  console.log(" A waking zone of 2,048 × 2,048 tiles");
  await serving(dir, [], async ({ pauseOf, url, open }) => {
    await open("opening it");
    reportPause("sending it to a browser", [await blocksOf(() => download(`${url}/api/zones/field`))]);
    const map = readFile(dir, name);
    for (const [format, textOf] of Object.entries(MAP_FORMATS))
      await pauseOf(format, (round) => {
        writeFileSync(join(dir, name), textOf({ ...map, ...oneTreeLess(round, map) }));
        return [name];
      });
    await pauseOf("a tileset of 10,000 tiles", (round) => {
      writeFiles(dir, { [tileset]: tilesetOf(round + 1) });
      return [tileset];
    });
    const cutShort = (round) => {
      writeFileSync(join(dir, name), JSON.stringify(map).slice(0, -10 - round));
      return [name];
    };
    await pauseOf("JSON with a mistake at its end", cutShort, false);
  });
}

export default async function reload() {
  console.log("The longest block of the event loop in a reload, in ms of CPU");
  for (const [name, world] of Object.entries({ realm, crowd, spawns, files, maps }))
    if (process.env.ONLY?.includes(name) ?? true) await world();
}
