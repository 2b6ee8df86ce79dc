// How long the editor's requests take, and make the zones wait, in a world of 5,000 NPC files, beside a world of a tenth of that.
import { join } from "node:path";
import { createServer, loadContent } from "populace";
import { blocksOf, reportPause } from "./blocks.mjs";
import { cpuMs, makeWorld, median, readFile, report, writeFiles } from "./harness.mjs";

const FILES = 5000;
const ROUNDS = 5;
/** Slower than this, a reply no longer feels like part of the click. */
const PATIENCE_MS = 250;
const FILE = "npcs/deer7.lpml";

function writeHerd(count) {
  const dir = makeWorld({ size: 256, npcs: 2 * count, players: 1 });
  const actions = [{ when: "speech", value: "hello", do: [{ say: "Hello." }] }];
  const keys = { ...readFile(dir, "npcs/deer.lpml"), actions };
  for (let index = 0; index < count; index++)
    writeFiles(dir, { [`npcs/deer${index}.lpml`]: { ...keys, type: index % 100 === 1 ? "deer0" : "deer" } });
  return dir;
}

async function timeRequests(count) {
  const dir = writeHerd(count);
  const began = cpuMs();
  const content = loadContent(dir);
  const times = { "a full load": cpuMs() - began };
  const blocks = {};
  const logger = { ...console, debug() {}, info() {} };
  const server = createServer({ content, logger, data: join(dir, ".populace") });
  const url = await server.listen(0);
  const headers = { "content-type": "application/json" };
  const ask = async (route, body) => {
    const response = await fetch(`${url}/api/editor${route}`, {
      headers,
      ...(body && { method: "POST", body: JSON.stringify(body) }),
    });
    if (!response.ok) throw new Error(`${route}: ${await response.text()}`);
    return response.json();
  };
  try {
    const key = (await server.editorLink("operator")).split("=")[1];
    headers.authorization = `Bearer ${(await ask("/sign-in", { key })).token}`;
    let opened = await ask(`/file?file=${FILE}`);
    const edit = (round) => ({ ...opened, value: { ...opened.value, level: round + 2 } });
    const [type, zone] = [await ask("/file?file=npcs/deer.lpml"), await ask("/file?file=zones/field/zone.lpml")];
    const draftOf = (round) => ({ file: FILE, text: `{ type: "deer", level: ${round + 2} }` });
    const requests = {
      catalog: () => ask("/catalog"),
      open: () => ask(`/file?file=${FILE}`),
      search: (round) => ask(`/search?text=nothing${round}`),
      preview: (round) => ask("/preview", edit(round)),
      save: async (round) => (opened = await ask("/save", edit(round))),
      "used by": () => ask("/uses?file=npcs/deer0.lpml"),
      rename: (round) =>
        ask("/rename", { file: `npcs/${round ? `stag${round}` : "deer0"}.lpml`, id: `stag${round + 1}` }),
      "preview of the type of all": (round) => ask("/preview", { ...type, value: { ...type.value, level: round + 2 } }),
      "used by all": () => ask("/uses?file=npcs/deer.lpml"),
      "preview of 10,000 spawns": (round) => ask("/preview", { ...zone, value: { ...zone.value, view: round + 8 } }),
      "fight trial": (round) => ask("/live/fights", { sides: [{ npc: "deer" }, {}], seed: `${round}`, until: 20 }),
      "live world": () => ask("/live/world"),
      "day view": (round) => ask("/pictures/everyone", { day: 0, minute: 600, draft: draftOf(round) }),
      "map view": (round) => ask("/pictures/zone", { zone: "field", npcs: ["deer"], draft: draftOf(round) }),
    };
    for (const [name, request] of Object.entries(requests)) {
      const taken = [];
      blocks[name] = [];
      // Watching the event loop takes time of its own, so it has rounds of its own.
      for (let round = 0; round < 2 * ROUNDS; round += 2) {
        const start = cpuMs();
        await request(round);
        taken.push(cpuMs() - start);
        blocks[name].push(await blocksOf(() => request(round + 1)));
      }
      times[name] = median(taken);
    }
    return { times, blocks };
  } finally {
    await server.close();
  }
}

export default async function editor() {
  console.log(`The editor with ${FILES} NPC files / with ${FILES / 10}, in ms of CPU`);
  const [{ times: small }, { times: large, blocks }] = [await timeRequests(FILES / 10), await timeRequests(FILES)];
  for (const name of Object.keys(large)) report(name, large[name], small[name], name === "open" ? { atMost: 2 } : {});
  for (const name of ["catalog", "search", "preview", "save"])
    report(`${name} / a quarter of a second`, large[name], PATIENCE_MS, { atMost: 1 });
  console.log("The longest block of the event loop in each request, in ms of CPU");
  for (const [name, rounds] of Object.entries(blocks)) reportPause(name, rounds);
}
