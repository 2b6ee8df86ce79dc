// One interpreter in a fresh process: node bench/aiml-process.mjs populace|aiml-high DATA. Prints its figures as JSON.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const ROUNDS = 40;
/** An interpreter that would take hours over all the rounds is timed on those inputs that it reaches. */
const MOST_SECONDS = 10;

const interpreters = {
  async populace() {
    const { loadBrain } = await import("../dist/server/loading/brains/load-brain.js");
    const { bytesFrom } = await import("../dist/server/loading/brains/load-brain.js");
    const { Folder } = await import("../dist/server/loading/folder.js");
    const { Random } = await import("../dist/server/sim/core/random.js");
    const { newChatMemory } = await import("../dist/server/sim/features/chat/aiml/memory.js");
    const nothing = () => undefined;
    const host = { random: new Random("1"), id: "bench", date: Date.now, property: nothing, read: nothing };
    return (files) => {
      const { brain } = loadBrain(files, { bytes: bytesFrom(new Folder(data)) });
      const memory = newChatMemory();
      return (input) => brain.reply(input, memory, host);
    };
  },

  async "aiml-high"() {
    const { default: AimlHigh } = await import("aiml-high");
    return (files) => {
      const bot = new AimlHigh({});
      for (const file of files) bot.loadFromString(readFileSync(file, "utf8"));
      return (input) => bot.findAnswer(input, () => {});
    };
  },
};

const [name, data] = process.argv.slice(2);
const files = readdirSync(join(data, "alice"))
  .sort()
  .map((file) => join(data, "alice", file));
const inputs = JSON.parse(readFileSync(join(data, "cases.json"), "utf8"))
  .filter(({ set }) => set === "alice")
  .flatMap(({ inputs }) => inputs);

const load = await interpreters[name]();
const start = performance.now();
const reply = load(files);
const loaded = performance.now();

let replies = 0;
let failures = 0;
while (replies < inputs.length * ROUNDS && performance.now() - loaded < MOST_SECONDS * 1000) {
  try {
    reply(inputs[replies++ % inputs.length]);
  } catch {
    failures++;
  }
}

console.log(
  JSON.stringify({
    loadSeconds: (loaded - start) / 1000,
    repliesPerSecond: replies / ((performance.now() - loaded) / 1000),
    megabytes: (process.resourceUsage().maxRSS * 1024) / 1e6,
    replies,
    failures,
  }),
);
