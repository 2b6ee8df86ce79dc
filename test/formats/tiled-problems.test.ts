import assert from "node:assert/strict";
import { deflateSync, gzipSync } from "node:zlib";
import { TILED_LIMITS } from "../../server/formats/tiled/index.js";
import {
  assertProblems,
  cells,
  endlessZstd,
  jsonMap,
  objectLayer,
  tiled,
  tileLayer,
  tmxMap,
  zstdFrame,
} from "./support.js";

const tmxData = (attributes, text) => tmxMap(`<layer>\n <data ${attributes}>${text}</data></layer>`);
const packed = (compression, bytes) =>
  tmxData(`encoding="base64" compression="${compression}"`, bytes.toString("base64"));

function refuses(cases) {
  for (const [title, content, pattern] of cases) {
    it(`refuses ${title}`, () => {
      const result = tiled(typeof content === "function" ? content() : content);
      assertProblems(result, pattern);
      assert.equal(result.map, undefined);
    });
  }
}

describe("Tiled problems", () => {
  refuses([
    ["an empty file", "\n", /1:1: The file is empty/],
    ["other JSON", "[1]", /1:1: The file must be a Tiled map/],
    ["a tileset for a map", "<tileset/>", /1:1: This is not a Tiled map: its type is "tileset"/],
    ["a trailing comma", '{\n "a": [1,]\n}', /2:10: This is not valid JSON: a value should come here/],
    ["a mistake far into a list", `{"a": [{"b": [${"1,".repeat(2e5)}\n2 3]}]}`, /2:3: .*a comma or a closing bracket/],
    ["a mistake after a long list", `{"a": [${"1,".repeat(2e5)}1],\n 2}`, /2:2: .*a key in double quotes/],
    ["a long list that is cut short", `{"a": [${"1,".repeat(2e5)}\n1`, /2:2: .*ends too early/],
    ["a missing comma", '{\n "a": 1\n "b": 2}', /3:2: .*a comma or a closing bracket/],
    ["JSON that is cut short", '{\n "a": [', /2:8: .*ends too early/],
    ["an unclosed JSON string", '{\n "a": "b,\n "c": 1}', /2:7: .*not closed/],
    ["bad XML after emoji", tmxMap("<!-- 🐀🐀🐀 -->\n<layer a=b/>"), /3:10: This is not valid XML/],
    ["an oblique map", jsonMap([], { orientation: "oblique" }), /7:17: .*"oblique" has no square grid/],
    ["too few cells", jsonMap([tileLayer("a", [1])]), /10:12: .*holds 1 tiles.*4 × 3 needs 12/],
    ["a negative gid", jsonMap([tileLayer("a", cells(0, -1))]), /12:5: The tile in column 2, row 1/],
    ["a word in CSV", tmxData('encoding="csv"', "1,2,3,4,x,6"), /3:2: The tile in column 1, row 2.*"x"/],
    ["too much CSV", tmxData('encoding="csv"', `${cells()},1`), /3:2: .*holds 13 tiles/],
    ["bad base64", tmxData('encoding="base64"', "AA*A"), /3:2: .*not base64: it holds "\*"/],
    ["short base64", packed("", Buffer.alloc(8)), /3:2: .*holds 2 tiles/],
    ["damaged zlib", packed("zlib", Buffer.alloc(48)), /3:2: .*cannot be unpacked as zlib/],
    ["cut zstd", packed("zstd", zstdFrame([0, 0], [[0, 48, [1]]])), /3:2: .*cannot be unpacked as zstd/],
    ["an unknown compression", packed("lzma", Buffer.alloc(1)), /2:1: "compression" must be zlib, gzip or zstd/],
  ]);

  it("reports all at once, and a shared file's problem once", () => {
    const body = [
      '<tileset firstgid="1" source="gone.tsx"/><tileset firstgid="9" source="bad.tsx"/>',
      '<layer><data encoding="csv">1</data></layer>',
      '<objectgroup><object x="left"/>',
      '<object template="gone.tx"/><object template="gone.tx"/></objectgroup>',
    ];
    assertProblems(
      tiled(tmxMap(body.join("\n")), { "bad.tsx": '\n<tileset tilewidth="16"/>' }),
      /^main:2:1: "gone.tsx" does not exist/,
      /^main:3:8: The layer data/,
      /^main:4:14: "x" must be a number.*but it is "left"/,
      /^main:5:1: "gone.tx" does not exist/,
      /^bad.tsx:2:1: "tileheight" must be a whole number.*missing/,
    );
  });

  it("warns of a layer of another size than its map", () => {
    const result = tiled(jsonMap([tileLayer("a", [1, 2], { width: 1, height: 2 })]));
    assertProblems(result, /warning: This layer does not match/);
    assert.deepEqual([...result.map.tileLayers[0].gids], cells(1, 0, 0, 0, 2));
  });
});

describe("Tiled limits", () => {
  const largest = { width: 4096, height: 1024 };
  const chunked = (...places) => ({
    type: "tilelayer",
    chunks: places.map(([x, y]) => ({ x, y, width: 1, height: 1, data: [1] })),
  });
  const groups = (depth) => tmxMap("<group>".repeat(depth) + "</group>".repeat(depth));
  const wholeMap = { width: 1e6, height: 1e6 };
  const zeros = () => Buffer.alloc(2 ** 24);
  const tooMuch = /3:2: .*holds more than 12 tiles/;

  it("accepts the largest map", () => assertProblems(tiled(jsonMap([], largest))));

  it("reads zstd that asks for a window of a terabyte", () => {
    const { map } = tiled(packed("zstd", zstdFrame([0, 240], [[1, 48, [1]]])));
    assert.deepEqual([...map.tileLayers[0].gids], Array(12).fill(0x01010101));
  });

  refuses([
    ["a long side", jsonMap([], { width: 4097 }), /2:11: .*4,096 tiles a side/],
    ["too many tiles", jsonMap([], { width: 4096, height: 1025 }), /4,194,304 in all/],
    ["far-apart chunks", jsonMap([chunked([0, 0], [-5000, 0])], { infinite: true }), /at \(-5000, 0\) stretch/],
    ["many sparse layers", jsonMap(Array(9).fill(chunked([4095, 1023])), { infinite: true }), /33,554,432 cells/],
    ["a huge layer", jsonMap([tileLayer("a", "", wholeMap)]), /33,554,432 cells/],
    ["deep JSON", "[".repeat(100_000), /1:101: .*nested more than 100/],
    ["deep XML", groups(TILED_LIMITS.nesting), /2:694: .*nested more than 100/],
    ["XML deeper than the stack", groups(100_000), /nested more than 100/],
    ["too many tags", () => tmxMap("<a/>".repeat(TILED_LIMITS.elements)), /more than [\d,]+ elements/],
    ["a zlib bomb", () => packed("zlib", deflateSync(zeros())), tooMuch],
    ["a gzip bomb", () => packed("gzip", gzipSync(zeros())), tooMuch],
    ["a zstd bomb", packed("zstd", zstdFrame([0, 56], Array(10_000).fill([1, 2 ** 17, [0]]))), tooMuch],
    ["zstd that claims to be huge", packed("zstd", zstdFrame([0xa0, 0, 0, 0, 127], [[1, 48, [0]]])), tooMuch],
    ["zstd that copies without end", packed("zstd", endlessZstd()), /2:1: The zstd data takes too long/],
    ["too many keys", () => `{${'"a":1,'.repeat(TILED_LIMITS.keys + 1)}`, /more than 750,000 keys/],
    [
      "a tag with very many attributes",
      `<map ${Array.from({ length: 101 }, (_, n) => `a${n}=""`).join(" ")}/>`,
      /100 attributes/,
    ],
    ["many huge shapes", jsonMap([objectLayer("a", ...Array(99).fill(wholeMap))], largest), /objects amount to more/],
  ]);
});
