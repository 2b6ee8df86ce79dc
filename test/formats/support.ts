import assert from "node:assert/strict";
import path from "node:path";
import { FileError } from "../../server/formats/files.js";
import { readLpml } from "../../server/formats/lpml/index.js";
import { formatProblem } from "../../server/formats/problem.js";
import { blockedTiles, readTiledMap } from "../../server/formats/tiled/index.js";

/** `Files` over `{ name: content }`. Anything but text is read as JSON. */
export const inMemory = (contents) => ({
  resolve: (from, reference) => path.posix.join(reference[0] === "/" ? "." : path.posix.dirname(from), reference),
  text(file) {
    if (!Object.hasOwn(contents, file)) throw new FileError(`"${file}" does not exist. Check its name.`);
    return typeof contents[file] === "string" ? contents[file] : JSON.stringify(contents[file], null, 1);
  },
});

export const lpml = (text, others = {}) => readLpml("main", inMemory({ main: text, ...others }));
export const tiled = (map, others = {}) => readTiledMap("main", inMemory({ main: map, ...others }));

/** Asserts that there is one problem for each pattern, in order, and no other. */
export function assertProblems({ problems }, ...patterns) {
  const lines = problems.map(formatProblem);
  assert.equal(lines.length, patterns.length, lines.join("\n"));
  for (const [index, pattern] of patterns.entries()) assert.match(lines[index], pattern);
}

export function mapOf(content, others = {}) {
  const result = tiled(content, others);
  assertProblems(result);
  return result.map;
}

/** A map of 4 × 3 tiles of 16 pixels. */
export const jsonMap = (layers, rest = {}) => ({ width: 4, height: 3, tilewidth: 16, tileheight: 16, layers, ...rest });

/** The same map as TMX. Its body starts on line 2. */
export const tmxMap = (body, attributes = 'width="4" height="3"') =>
  `<map ${attributes} tilewidth="16" tileheight="16">\n${body}\n</map>`;

export const tileLayer = (name, data, rest = {}) => ({ type: "tilelayer", name, data, ...rest });
export const objectLayer = (name, ...objects) => ({ type: "objectgroup", name, objects });

/** The twelve cells of a layer, from its first few. */
export const cells = (...first) => Array.from({ length: 12 }, (_, index) => first[index] ?? 0);

/** The rows of a map, with # for a blocked tile. */
export const picture = (map, rule = undefined) =>
  Array.from(blockedTiles(map, rule), (isBlocked) => ".#"[isBlocked])
    .join("")
    .match(new RegExp(`.{${map.width}}`, "g"))
    .join(" ");

/** One zstd frame from its header bytes and its `[type, size, bytes]` blocks. */
export function zstdFrame(header, blocks) {
  const written = blocks.map(([type, size, bytes], index) => {
    const start = Buffer.alloc(3);
    start.writeUIntLE((size << 3) | (type << 1) | Number(index === blocks.length - 1), 0, 3);
    return Buffer.concat([start, Buffer.from(bytes)]);
  });
  return Buffer.concat([Buffer.from([0x28, 0xb5, 0x2f, 0xfd, ...header]), ...written]);
}

/** One block of 32,000 copies, each of 65,539 bytes, from the same two bytes of instructions. No packer would write it. */
export const endlessZstd = () => {
  const block = [0, 128 + 125, 0, 0b0101_0100, 0, 0, 52, 1];
  return zstdFrame([0, 56], [[2, block.length, block]]);
};
