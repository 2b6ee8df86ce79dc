import assert from "node:assert/strict";
import path from "node:path";
import { readTiledMap } from "../../server/formats/tiled/index.js";
import { Folder } from "../../server/loading/folder.js";
import { tempFolder } from "../support/temp-folder.js";
import { assertProblems, cells, jsonMap, mapOf, objectLayer, picture, tileLayer, tmxMap } from "./support.js";

const tileset = { firstgid: 1, tilewidth: 16, tileheight: 16 };

describe("Tiled maps", () => {
  it("lists tile layers in drawing order, with their groups' visibility and opacity", () => {
    const inner = tileLayer("Roof", cells(0x8000_0001), { opacity: 0.5 });
    const group = { type: "group", name: "Top", visible: false, opacity: 0.5, layers: [inner] };
    const map = mapOf(jsonMap([tileLayer("Floor", cells()), group, { type: "imagelayer", name: "Sky" }]));
    assert.deepEqual(map.layerNames, ["Floor", "Top", "Roof", "Sky"]);
    assert.deepEqual(
      map.tileLayers.map(({ name, visible, opacity, gids }) => [name, visible, opacity, gids[0]]),
      [
        ["Floor", true, 1, 0],
        ["Roof", false, 0.25, 0x8000_0001],
      ],
    );
  });

  it("types properties alike in TMX, JSON and old JSON", () => {
    const values = { On: true, Count: 3, Share: 0.5, Code: "007", Long: "a\nb", Stats: { Level: 2 } };
    const listed = Object.entries(values).map(([name, value]) => ({ name, value }));
    const tmx = tmxMap(`<properties>
      <property name="On" type="bool" value="true"/><property name="Count" type="int" value="3"/>
      <property name="Share" type="float" value="0.5"/><property name="Code" value="007"/>
      <property name="Long">a\r\nb</property>
      <property name="Stats" type="class"><properties><property name="Level" type="int" value="2"/></properties></property>
    </properties>`);
    const expected = new Map(listed.map(({ name, value }) => [name.toLowerCase(), value]));
    for (const content of [tmx, jsonMap([], { properties: listed }), jsonMap([], { properties: values })]) {
      assert.deepEqual(mapOf(content).properties, expected);
    }
  });

  it("reads an external tileset's image, columns and animations without opening the image", () => {
    const [read] = mapOf(tmxMap('<tileset firstgid="5" source="sets/a.tsx"/>'), {
      "sets/a.tsx": `<tileset tilewidth="16" tileheight="16" margin="1" spacing="2">
        <image source="../../../gone.png" width="54"/>
        <tile id="2"><animation><frame tileid="3" duration="100"/></animation></tile></tileset>`,
    }).tilesets;
    assert.deepEqual([read.firstGid, read.columns, read.margin, read.spacing], [5, 3, 1, 2]);
    assert.deepEqual(read.image, { from: "sets/a.tsx", source: "../../../gone.png" });
    assert.deepEqual(read.animations, { 2: [{ tile: 3, duration: 100 }] });
  });

  it("reads the tiles of a JSON tileset from before Tiled 1.2", () => {
    const old = {
      ...tileset,
      tileproperties: { 0: { solid: "true" } },
      tiles: { 2: { objectgroup: { objects: [{}] } } },
    };
    assert.equal(picture(mapOf(jsonMap([tileLayer("a", cells(1, 2, 3))], { tilesets: [old] }))), "#.#. .... ....");
  });

  it("takes an object's class and properties from its template, and its class from its tile", () => {
    const objects = [
      { class: "own", template: "t/npc.tj", properties: { Level: 2 } },
      { type: "", name: "Bo", template: "t/npc.tj" },
      { gid: 0x4000_0001 },
      { template: "t/tile.tx" },
      {},
    ];
    const map = mapOf(
      jsonMap([objectLayer("a", ...objects)], { tilesets: [{ ...tileset, tiles: [{ id: 0, type: "chest" }] }] }),
      {
        "t/npc.tj": { object: { name: "Al", type: "spawn", properties: { level: 1, npc: "rat" } } },
        "t/tile.tx": '<template><tileset firstgid="1" source="set.tsj"/><object gid="1"/></template>',
        "t/set.tsj": { ...tileset, tiles: [{ id: 0, class: "door" }] },
      },
    );
    assert.deepEqual(
      map.objects.map((object) => `${object.name}/${object.class}`),
      ["Al/own", "Bo/spawn", "/chest", "/door", "/"],
    );
    assert.deepEqual(Object.fromEntries(map.objects[0].properties), { level: 2, npc: "rat" });
  });

  it("knows where objects stand in JSON and in TMX", () => {
    const json = `{"width":4,"height":3,"tilewidth":16,"tileheight":16,"a":"]\\"[\\\\",\r
      "layers":[{"type":"objectgroup","objects":[{"name":"}"} ,\r\n  {}]}]}`;
    assert.deepEqual(mapOf(json).objects[1].position, { file: "main", line: 3, column: 3 });
    const tmx = tmxMap('<objectgroup name="🐀">\r\n  <object/></objectgroup>');
    assert.deepEqual(mapOf(tmx).objects[0].position, { file: "main", line: 3, column: 3 });
  });

  it("moves an infinite map and its objects to (0, 0), and passes over empty chunks and layers", () => {
    const body = `<layer name="collision"><data encoding="csv">
        <chunk x="-2" y="-1" width="2" height="1">0,1</chunk><chunk x="9000" y="0" width="1" height="1">0</chunk>
      </data></layer>
      <layer name="empty" width="30" height="20"><data encoding="base64" compression="zlib"/></layer>
      <objectgroup name="collision"><object width="16" height="16"/></objectgroup>`;
    assert.equal(picture(mapOf(tmxMap(body, 'infinite="1"'))), "#. .#");
  });

  it("goes by content, whatever the name, byte-order mark, title or empty lines", () => {
    const dir = tempFolder({
      "A.TMJ": `\ufeff\r\n\r\n${JSON.stringify(jsonMap([]))}\r\n`,
      "B.json": `\ufeff<?xml version="1.0"?>\r\n<!-- Town -->\r\n\r\n${tmxMap("")}`,
      "C.Tmx": `\n\n${tmxMap("")}`,
    });
    for (const name of ["A.TMJ", "B.json", "C.Tmx"])
      assertProblems(readTiledMap(path.join(dir, name), new Folder(dir)));
  });

  it("never leaves the folder for a tileset or template", () => {
    const map = jsonMap([objectLayer("a", { template: "C:\\a.tx" })], {
      tilesets: [{ firstgid: 1, source: "../a.tsj" }],
    });
    const dir = tempFolder({ "a.tsj": tileset, "in/map.tmj": map });
    const result = readTiledMap(path.join(dir, "in/map.tmj"), new Folder(path.join(dir, "in")));
    assertProblems(result, /:12:18: .*outside the content folder/, /:20:14: .*outside the content folder/);
  });
});
