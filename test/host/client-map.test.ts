import assert from "node:assert/strict";
import { clientMapOf, hasMapChanged } from "../../server/host/client-map.js";
import { loadContent } from "../../server/index.js";
import { worldFolder } from "../support/worlds.js";

const load = (plan) => loadContent(worldFolder(plan));

function sceneryIn(plan) {
  const content = load(plan);
  return clientMapOf(content.zones.get("here"), content);
}

const onUse = (value) => [{ when: "item used", value, do: [{ echo: "Done." }] }];

describe("a zone's scenery", () => {
  it("is lit by the sky, unless it is indoors or gloomy", () => {
    const lightOf = ({ indoors, gloom }) => [indoors, gloom];
    assert.deepEqual(lightOf(sceneryIn({})), [false, 0]);
    assert.deepEqual(lightOf(sceneryIn({ indoors: true, gloom: 60 })), [true, 60]);
  });

  it("lists the items whose use a script answers", () => {
    const items = { apple: { actions: onUse() }, key: {}, stone: {} };
    assert.deepEqual(sceneryIn({ items, actions: onUse("key") }).usableItems.sort(), ["apple", "key"]);
    assert.deepEqual(sceneryIn({ items, actions: onUse() }).usableItems.sort(), ["apple", "key", "stone"]);
  });

  it("is fetched again when its light changes, or what can be used", () => {
    const before = load({ items: { key: {} } });
    const zone = before.zones.get("here");
    const { scripts } = load({ items: { key: { actions: onUse() } } });
    const changed = (keys, more) =>
      hasMapChanged("here", before, { ...before, ...more, zones: new Map([["here", { ...zone, ...keys }]]) });
    assert.deepEqual(
      [changed({}), changed({ indoors: true }), changed({ gloom: 5 }), changed({}, { scripts })],
      [false, true, true, true],
    );
  });
});
