import assert from "node:assert/strict";
import { deflateSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import { blockedTiles, coveredTiles } from "../../server/formats/tiled/index.js";
import { cells, jsonMap, lpml, mapOf, objectLayer, tiled, tileLayer, tmxMap, zstdFrame } from "./support.js";

const holds = (arbitrary, check) => fc.assert(fc.property(arbitrary, check), { seed: 20, numRuns: 400 });

const SCRAPS = [..."{}[]<>\"',:/\\\n\r #=-.0ex🐀", "", "null", "/*", "1e999", "__proto__", "[]", "{}"];

/** The text with a few stretches replaced. */
const mutationsOf = (text) =>
  fc
    .array(fc.tuple(fc.nat(text.length), fc.nat(4), fc.constantFrom(...SCRAPS)), { minLength: 1, maxLength: 3 })
    .map((edits) => edits.reduce((all, [at, cut, scrap]) => all.slice(0, at) + scrap + all.slice(at + cut), text));

function assertResultOrRefusal(result, problems, text) {
  const isRefused = problems.some(({ severity }) => severity === "error");
  assert.equal(result === undefined, isRefused);
  const lines = text.split(/\r\n?|\n/);
  for (const { line, column } of problems.filter(({ file }) => file === "main")) {
    assert.ok(column >= 1 && column <= lines[line - 1].length + 1);
  }
}

describe("LPML, for any input", () => {
  it("reads JSON as JSON.parse does", () => {
    holds(fc.tuple(fc.jsonValue({ stringUnit: "binary" }), fc.nat(2)), ([value, indent]) => {
      const text = JSON.stringify(value, null, indent).replaceAll('"#', '"\\u0023');
      assert.deepEqual(lpml(text).document.value, JSON.parse(text));
    });
  });

  it("gives a document or a refusal with a position", () => {
    const sample = `// rat\n{ a b: "c\\u00e9" 'd',\n "e": [0x1f, -.5, true, "#./other"], /* f */ g: { h: "i\n\n j" } }`;
    holds(mutationsOf(sample), (text) => {
      const { document, problems } = lpml(text, { other: "[1]" });
      assertResultOrRefusal(document, problems, text);
    });
  });
});

describe("Tiled, for any input", () => {
  const PACKERS = {
    "": (bytes) => bytes,
    zlib: deflateSync,
    gzip: gzipSync,
    zstd: (bytes) => zstdFrame([0x20, bytes.length], [[0, bytes.length, bytes]]),
  };
  const pack = (gids, compression) =>
    PACKERS[compression](Buffer.from(Uint32Array.from(gids).buffer)).toString("base64");
  const tmxLayer = (attributes, text) => `<layer><data ${attributes}>\n${text}\n</data></layer>`;

  it("reads the same gids from every encoding", () => {
    holds(fc.array(fc.integer({ min: 0, max: 2 ** 32 - 1 }), { minLength: 12, maxLength: 12 }), (gids) => {
      const json = [tileLayer("a", gids)];
      const tmx = [tmxLayer('encoding="csv"', gids), tmxLayer("", gids.map((gid) => `<tile gid="${gid}"/>`).join(""))];
      for (const compression of Object.keys(PACKERS)) {
        json.push(tileLayer("a", pack(gids, compression), { encoding: "base64", compression }));
        tmx.push(tmxLayer(`encoding="base64" compression="${compression}"`, pack(gids, compression)));
      }
      const layers = [...mapOf(jsonMap(json)).tileLayers, ...mapOf(tmxMap(tmx.join(""))).tileLayers];
      assert.deepEqual(
        layers.map((layer) => [...layer.gids]),
        Array(11).fill(gids),
      );
    });
  });

  const others = { t: { object: { width: 20, height: 9, ellipse: true } } };
  const tiles = [{ id: 0, objectgroup: { objects: [{}] }, animation: [{ tileid: 1, duration: 9 }] }];
  const json = jsonMap(
    [
      {
        type: "group",
        layers: [tileLayer("a", [1], { width: 1, height: 1, properties: [{ name: "solid", value: true }] })],
      },
      { type: "tilelayer", chunks: [{ x: -1, y: 0, width: 2, height: 1, data: [1, 1] }] },
      objectLayer("collision", { template: "t", rotation: 30 }, { polygon: [{ x: 0, y: 9 }] }, { gid: 1 }),
    ],
    { type: "map", infinite: true, tilesets: [{ firstgid: 1, tilewidth: 16, tileheight: 16, tiles }] },
  );
  const tmx = tmxMap(`<tileset firstgid="1" tilewidth="16" tileheight="16"><tile id="0" type="a"/></tileset>
    ${tmxLayer('encoding="csv"', cells(1))}${tmxLayer('encoding="base64" compression="zstd"', pack(cells(), "zstd"))}
    <objectgroup name="collision"><object template="t" x="3"/><object><polygon points="0,0 40,9 9,40"/></object></objectgroup>`);

  function assertUsableOrRefused(text) {
    const { map, problems } = tiled(text, others);
    assertResultOrRefusal(map, problems, text);
    if (!map) return;
    const blocked = blockedTiles(map);
    assert.ok(map.objects.every((object) => coveredTiles(map, object).every((tile) => tile in blocked)));
  }

  for (const [format, sample] of Object.entries({ JSON: JSON.stringify(json), TMX: tmx })) {
    it(`gives a map or a refusal with a position for damaged ${format}`, () => {
      assert.ok(mapOf(sample, others));
      holds(mutationsOf(sample), assertUsableOrRefused);
    });
  }

  it("gives a map or a refusal with a position for any value in any place", () => {
    holds(fc.tuple(fc.nat(90), fc.jsonValue({ maxDepth: 1 })), ([place, replacement]) => {
      let visited = 0;
      assertUsableOrRefused(JSON.stringify(json, (_, value) => (visited++ === place ? replacement : value)));
    });
  });
});
