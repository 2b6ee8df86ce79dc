// Files that are as costly as the limits allow, in each way that we know of. Chance would never make them.
import { deflateSync } from "node:zlib";
import { AIML_LIMITS } from "../../../server/formats/aiml/limits.js";
import { LPML_LIMITS } from "../../../server/formats/lpml/index.js";
import { blockedTiles, TILED_LIMITS } from "../../../server/formats/tiled/index.js";
import { aiml, category, load } from "../../aiml/support.js";
import { endlessZstd, jsonMap, lpml, objectLayer, tiled, tileLayer, tmxMap } from "../../formats/support.js";
import { times } from "../mutations.js";
import { verdictOn } from "../verdicts.js";

const filling = (bytes) => (text) => text.repeat((bytes - 200) / text.length);
const [lpmlOf, tiledOf] = [LPML_LIMITS, TILED_LIMITS].map(({ fileBytes }) => filling(fileBytes));
const phrasesOf = filling(AIML_LIMITS.phrases);
const numbered = (count, make) => times(Math.floor(count), (index) => make(index.toString(36))).join("");
const ELEMENTS = TILED_LIMITS.elements - 100;
const PHRASES = AIML_LIMITS.phrases - 200;
const LARGEST = { width: 4096, height: 1024 };
const packed = (compression, bytes) => tileLayer("a", bytes.toString("base64"), { encoding: "base64", compression });
const flatJson = (...parts) => JSON.stringify(jsonMap(...parts));

const LPML = {
  keys: () => `{${numbered(LPML_LIMITS.values - 1, (name) => `k${name}:1,`)}}`,
  objects: () => `[${"{},".repeat(LPML_LIMITS.values - 1)}]`,
  includes: () => `[${'"#./a",'.repeat(LPML_LIMITS.values / 2 - 1)}]`,
  "joined strings": () => lpmlOf('"a"'),
  "lines in a string": () => `"${lpmlOf("a\n")}"`,
  escapes: () => `"${lpmlOf("\\n")}"`,
  "lines before an error": () => `${lpmlOf("\n")}x`,
  comments: () => `${lpmlOf("//\n")}1`,
  "a sentence without quotes": () => `{a:${lpmlOf("b,")}}`,
  warnings: () => `[${'"a""b",'.repeat(LPML_LIMITS.values - 1)}]`,
};

const TILED = {
  "JSON objects": () => flatJson([{ ...objectLayer("collision"), objects: Array(ELEMENTS).fill({}) }]),
  "JSON keys": () => `{${numbered(TILED_LIMITS.keys - 1, (name) => `"k${name}":1,`)}"layers":[]}`,
  "JSON layers": () => flatJson(Array(ELEMENTS).fill({ type: "group" })),
  "JSON numbers": () => flatJson([tileLayer("a", "@")]).replace('"@"', `[${tiledOf("0,")}0]`),
  "JSON strings": () => flatJson([tileLayer("a", "@")]).replace('"@"', `[${tiledOf('"",')}0]`),
  "JSON with a late mistake": () => `[${tiledOf("0,")}]`,
  "JSON closers": () => tiledOf("]"),
  "TMX objects": () => tmxMap(`<objectgroup>${"<object/>".repeat(ELEMENTS)}</objectgroup>`),
  "TMX groups": () => tmxMap("<group/>".repeat(ELEMENTS)),
  "TMX tiles": () =>
    tmxMap(`<tileset firstgid="1" tilewidth="1" tileheight="1">${'<tile id="1"/>'.repeat(ELEMENTS)}</tileset>`),
  "TMX line breaks": () => `${tmxMap(tiledOf("\r"))}<`,
  "TMX entities": () => tmxMap(tiledOf("&lt;")),
  "TMX comments": () => tmxMap(tiledOf("a<!---->")),
  cells: () => flatJson(Array(8).fill(packed("zlib", deflateSync(Buffer.alloc(2 ** 24, 1)))), LARGEST),
  chunks: () => {
    const { data, ...layer } = packed("zlib", deflateSync(Buffer.alloc(4)));
    return flatJson([{ ...layer, chunks: Array(130_000).fill({ width: 1, height: 1, data }) }], { infinite: true });
  },
  "scattered gids": () => {
    const gids = Uint32Array.from({ length: 2 ** 22 }, (_, cell) => 1 + (cell % 64) * 2 ** 16);
    const tilesets = times(1000, (index) => ({ firstgid: 1 + index * 4000, tilewidth: 1, tileheight: 1 }));
    return flatJson(Array(8).fill(packed("zlib", deflateSync(gids))), { ...LARGEST, tilesets });
  },
  shapes: () =>
    flatJson([objectLayer("collision", ...Array(500).fill({ width: 9, height: 16_000, capsule: true }))], LARGEST),
  "endless zstd in a small map": () => flatJson([packed("zstd", endlessZstd())]),
  "endless zstd in the largest map": () => flatJson([packed("zstd", endlessZstd())], LARGEST),
};

const AIML = {
  categories: () => ({ "a.aiml": aiml(numbered(AIML_LIMITS.fileBytes / 75, (name) => category(name, ""))) }),
  "long patterns": () => ({ "a.aiml": aiml(numbered(PHRASES / 205, (name) => category(name + " a".repeat(99), ""))) }),
  "one long pattern": () => ({ "a.aiml": aiml(category(phrasesOf("a "), "")) }),
  "stray tags": () => ({ "a.aiml": aiml("<a/>".repeat(AIML_LIMITS.tags - 1)) }),
  tags: () => ({ "a.aiml": aiml(category("A", "<sr/>".repeat(19_000)).repeat(AIML_LIMITS.tags / 19_003)) }),
  redirects: () => ({
    "a.aiml": aiml(
      category(`${"^ A ".repeat(45)}B`, ""),
      numbered(2000, (name) => category(name, `<srai>${"a ".repeat(300)}</srai>`)),
    ),
  }),
  "set members": () => ({ "a.set": numbered(PHRASES / 5, (name) => `${name}\n`) }),
  "short set members": () => ({ "a.set": phrasesOf("a\n") }),
  "one long member": () => ({ "a.set": phrasesOf("a' ") }),
  substitutions: () => ({
    "normal.substitution": numbered(AIML_LIMITS.substitutions / 210, (name) => `${name}${"a".repeat(195)}:b\n`),
  }),
};

const readers = [
  [LPML, (text) => lpml(text, { a: "1" })],
  [TILED, tiled],
  [AIML, load],
];
const CASES = readers.flatMap(([cases, read]) => Object.entries(cases).map(([name, write]) => ({ name, write, read })));

export const count = CASES.length;

export function make(_random, index) {
  const { name, write, read } = CASES[index % count];
  return { name, read, content: write() };
}

export function attempt({ read, content }) {
  const { document, map, brain, problems } = read(content);
  if (map) blockedTiles(map);
  return verdictOn(document ?? map ?? brain, problems);
}
