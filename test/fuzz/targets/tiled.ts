import assert from "node:assert/strict";
import { deflateSync, gzipSync } from "node:zlib";
import { blockedTiles, coveredTiles, readTiledMap } from "../../../server/formats/tiled/index.js";
import { Folder } from "../../../server/loading/folder.js";
import { tempFolder } from "../../support/temp-folder.js";
import { withDamage } from "../damaged-folder.js";
import { mutateBytes, mutateOneOf } from "../mutations.js";
import { verdictOn } from "../verdicts.js";

const GIDS = Uint32Array.from({ length: 256 }, (_, cell) =>
  cell % 16 < 9 ? Math.floor(cell ** 2 / 7) % 5 : (cell * 37) % 91,
);
const RAW = Buffer.from(GIDS.buffer);
const PACKED = {
  "": RAW,
  zlib: deflateSync(RAW),
  gzip: gzipSync(RAW),
  // From `zstd -19`. It has Huffman and FSE tables.
  zstd: Buffer.from(
    "KLUv/WAAA1UHAMZYKBEgtqQ1X+WncetSEM5u22TLFB8AIQAlAB95wFHfW65wnWtc6Sq32vvAZS5xoYsc4Ke3s3919htnecKztxec5hQnOskFnnqXL3znG1/6yi/26u0En/nEhwI3v/jRT1rMHe5zjwe3ucWNbtJg3vCedzyD17ziRS+5v5zhPOf4Tz3iQQ+56a7nPONJTznUIQ50kLdbxznGkY5ypz/85x+vDuEBKahxwWDEOxOwjDUGUK5iHREwBJvGOxS0dOI9NH6j/UOni9xrg64gUj3q0pRePk3ewnZ2sKVguAby4sf8/DkBjzYUzGYALw==",
    "base64",
  ),
};

const SIZE = { width: 16, height: 16 };
const TILE = { tilewidth: 16, tileheight: 16 };
const SOLID = [{ name: "solid", type: "bool", value: true }];
const jsonLayer = (compression, bytes) => ({
  type: "tilelayer",
  ...SIZE,
  encoding: "base64",
  compression,
  data: bytes.toString("base64"),
});
const tmxData = ([compression, bytes]) =>
  `<layer name="a"><data encoding="base64" compression="${compression}">${bytes.toString("base64")}</data></layer>`;
const tmx = (attributes, body) =>
  `<?xml version="1.0" encoding="UTF-8"?>\n<map ${attributes} tilewidth="16" tileheight="16">${body}</map>`;

const FILES = {
  "finite.tmj": {
    ...{ type: "map", orientation: "orthogonal", ...SIZE, ...TILE, properties: { old: "style" } },
    tilesets: [
      { firstgid: 1, source: "set.tsj" },
      { firstgid: 50, ...TILE, tiles: { 1: { type: "a" } }, tileproperties: { 1: { solid: true } } },
    ],
    layers: [
      {
        type: "group",
        opacity: 0.5,
        visible: false,
        layers: Object.entries(PACKED).map((entry) => jsonLayer(...entry)),
      },
      { type: "tilelayer", name: "collision", data: [...GIDS] },
      {
        type: "objectgroup",
        properties: SOLID,
        objects: [
          { template: "thing.tj", x: 30, y: 30, rotation: 30 },
          { name: "a", class: "b", x: 9, y: 9, width: 90, height: 40, capsule: true },
          {
            x: 50,
            y: 50,
            polygon: [
              { x: 0, y: 0 },
              { x: 90, y: 9 },
              { x: 9, y: 90 },
            ],
          },
        ],
      },
    ],
  },
  "infinite.tmj": {
    ...{ orientation: "isometric", infinite: true, ...TILE },
    layers: [{ type: "tilelayer", chunks: [{ x: -2, y: 3, width: 2, height: 1, data: [1, 2 ** 31 + 1] }] }],
  },
  "set.tsj": {
    ...{ type: "tileset", ...TILE, image: "a.png", imagewidth: 64, margin: 1, spacing: 1, objectalignment: "center" },
    tiles: [{ id: 0, properties: SOLID, objectgroup: { objects: [{}] }, animation: [{ tileid: 1, duration: 9 }] }],
  },
  "thing.tj": { type: "template", tileset: { firstgid: 1, source: "set.tsj" }, object: { gid: 1, properties: SOLID } },
  "finite.tmx": tmx(
    'orientation="orthogonal" width="16" height="16"',
    `<tileset firstgid="1" source="set.tsx"/><group opacity="0.5" visible="0">${Object.entries(PACKED).map(tmxData).join("")}</group>
    <layer><data encoding="csv">${GIDS}</data></layer><imagelayer><image source="a.png"/></imagelayer>
    <objectgroup name="collision"><object template="thing.tx" x="30" y="30" rotation="30"/>
    <object width="90" height="40"><ellipse/></object><object><polygon points="0,0 90,9 9,90"/></object>
    <object type="a"><properties><property name="a" type="class"><properties><property name="b" type="int" value="1"/></properties></property>
    <property name="c">d</property></properties><text>e</text></object></objectgroup>`,
  ),
  "infinite.tmx": tmx(
    'infinite="1"',
    '<layer><data><chunk x="-2" y="3" width="2" height="1"><tile gid="1"/><tile/></chunk></data></layer>',
  ),
  "set.tsx": `<tileset tilewidth="16" tileheight="16" columns="4"><image source="a.png" width="64"/><tile id="0">
    <objectgroup><object/></objectgroup><animation><frame tileid="1" duration="9"/></animation></tile></tileset>`,
  "thing.tx": '<template><tileset firstgid="1" source="set.tsx"/><object gid="1" width="20"/></template>',
};
const dir = tempFolder(FILES);
const read = (name) => readTiledMap(`${dir}/${name}`, new Folder(dir));
for (const name of Object.keys(FILES).filter((name) => name.includes(".tm"))) assert.deepEqual(read(name).problems, []);

export function make(random) {
  if (random.chance(75)) return mutateOneOf(random, FILES);
  const compression = random.pick(["", "zlib", "gzip", "zstd", "zstd", "zstd"]);
  const layers = [jsonLayer(compression, mutateBytes(random, PACKED[compression]))];
  return { name: "finite.tmj", content: JSON.stringify({ ...SIZE, ...TILE, layers }) };
}

export const attempt = (damage) =>
  withDamage(dir, damage, () => {
    const { name } = damage;
    const { map, problems } = read(name.includes(".tm") ? name : `finite.tm${name.at(-1)}`);
    const blocked = map && blockedTiles(map);
    for (const object of map?.objects.slice(0, 20) ?? []) {
      assert.ok(object.position.line > 0 && coveredTiles(map, object).every((tile) => tile in blocked));
    }
    return verdictOn(map, problems);
  });
