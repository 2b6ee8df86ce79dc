// How long the editor's requests take in a world of 5,000 NPC files, beside a world of a tenth of that.
import { join } from "node:path";
import { createServer, loadContent } from "populace";
import { cpuMs, makeWorld, median, readFile, report, writeFiles } from "./harness.mjs";

const FILES = 5000;
const ROUNDS = 9;
/** Slower than this, a reply no longer feels like part of the click. */
const PATIENCE_MS = 250;
const FILE = "npcs/deer7.lpml";

function writeHerd(count) {
  const dir = makeWorld({ size: 64, npcs: 100, players: 1 });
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
    const requests = {
      catalog: () => ask("/catalog"),
      open: () => ask(`/file?file=${FILE}`),
      search: (round) => ask(`/search?text=nothing${round}`),
      preview: (round) => ask("/preview", edit(round)),
      save: async (round) => (opened = await ask("/save", edit(round))),
      "used by": () => ask("/uses?file=npcs/deer0.lpml"),
      rename: (round) =>
        ask("/rename", { file: `npcs/${round ? `stag${round}` : "deer0"}.lpml`, id: `stag${round + 1}` }),
    };
    for (const [name, request] of Object.entries(requests)) {
      const taken = [];
      for (let round = 0; round < ROUNDS; round++) {
        const start = cpuMs();
        await request(round);
        taken.push(cpuMs() - start);
      }
      times[name] = median(taken);
    }
    return times;
  } finally {
    await server.close();
  }
}

export default async function editor() {
  console.log(`The editor with ${FILES} NPC files / with ${FILES / 10}, in ms of CPU`);
  const [small, large] = [await timeRequests(FILES / 10), await timeRequests(FILES)];
  for (const name of Object.keys(large)) report(name, large[name], small[name], name === "open" ? { atMost: 2 } : {});
  for (const name of ["catalog", "search", "preview", "save"])
    report(`${name} / a quarter of a second`, large[name], PATIENCE_MS, { atMost: 1 });
}
