import assert from "node:assert/strict";
import { coveredTiles } from "../../server/formats/tiled/index.js";
import { cells, jsonMap, mapOf, objectLayer, picture, tileLayer } from "./support.js";

describe("the rule for blocked tiles", () => {
  const tiles = [
    { id: 1, properties: { Solid: true } },
    { id: 2, objectgroup: { objects: [{}] } },
    { id: 70_000, properties: { deep: "true" } },
  ];
  const layers = [
    tileLayer("Ground", cells(1, 2, 3, 70_001)),
    tileLayer("My Collisions", cells(0, 0, 0, 0, 1)),
    tileLayer("Fences", cells(0, 0, 0, 0, 0, 1), { properties: { collides: true } }),
    { type: "group", name: "Walls", layers: [tileLayer("Inner", cells(0, 0, 0, 0, 0, 0, 1))] },
    objectLayer("Things", { y: 32, width: 16, height: 16, properties: { blocked: true } }),
  ];
  const cases = [
    [undefined, ".##. ##.. #..."],
    [{ layers: ["WALLS"] }, ".##. ..#. #..."],
    [{ layers: [] }, ".##. .... #..."],
    [{ properties: ["Deep"] }, "..## #... ...."],
    [{ shapes: false }, ".#.. ##.. #..."],
  ];
  for (const [rule, expected] of cases) {
    it(`follows ${JSON.stringify(rule) ?? "the default"}`, () => {
      const map = mapOf(jsonMap(layers, { tilesets: [{ firstgid: 1, tilewidth: 16, tileheight: 16, tiles }] }));
      assert.equal(picture(map, rule), expected);
    });
  }
});

describe("the tiles that an object covers", () => {
  const triangle = [
    { x: 0, y: 0 },
    { x: 48, y: 0 },
    { x: 0, y: 48 },
  ];
  const isometric = { orientation: "isometric", tilewidth: 32 };
  const cases = [
    ["a rectangle with centres on its edges", { x: 8, y: 8, width: 32, height: 16 }, [0, 1]],
    ["the same, turned half round", { x: 40, y: 24, width: 32, height: 16, rotation: 180 }, [0, 1]],
    ["a triangle with centres on its slope", { polygon: triangle }, [0, 1, 4]],
    ["an ellipse", { width: 64, height: 48, ellipse: true }, [1, 2, 4, 5, 6, 7, 9, 10]],
    ["a turned ellipse", { x: 32, width: 48, height: 16, rotation: 90, ellipse: true }, [1, 5, 9]],
    ["a capsule", { x: 6, y: 6, width: 52, height: 36, capsule: true }, [1, 2, 4, 5, 6, 7, 9, 10]],
    ["a tile object", { gid: 1, x: 16, y: 32, width: 32, height: 16 }, [5, 6]],
    ["a point on a corner", { x: 16, y: 16, point: true }, [5]],
    ["a shape that covers no centre", { x: 33, y: 17, width: 4, height: 4 }, [6]],
    ["a shape partly off the map", { x: -900, y: -900, width: 916, height: 932 }, [0, 4]],
    ["a point off the map", { x: 64, y: 0, point: true }, []],
    ["an isometric rectangle", { x: 16, width: 32, height: 16 }, [1, 2], isometric],
    ["an isometric tile object", { gid: 1, x: 24, y: 24, width: 64, height: 64 }, [5], isometric],
  ];
  for (const [title, object, expected, rest] of cases) {
    it(`are right for ${title}`, () => {
      const map = mapOf(jsonMap([objectLayer("a", object)], rest));
      assert.deepEqual(coveredTiles(map, map.objects[0]), expected);
    });
  }
});
