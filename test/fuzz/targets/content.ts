import { cpSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { readLpml } from "../../../server/formats/lpml/index.js";
import { ContentError, loadContent } from "../../../server/index.js";
import { Folder } from "../../../server/loading/folder.js";
import { jsonSchemas } from "../../../server/loading/json-schemas.js";
import { testWorld } from "../../../server/testing/index.js";
import { tempFolder } from "../../support/temp-folder.js";
import { DEMO } from "../../support/worlds.js";
import { withDamage } from "../damaged-folder.js";
import { mutateOneOf, mutateValue, slotsOf } from "../mutations.js";
import { assertOwnWords, verdictOn, verdictOnCommand } from "../verdicts.js";

const dir = tempFolder();
cpSync(DEMO, dir, { recursive: true });
const good = loadContent(dir);

const names = readdirSync(dir, { recursive: true }).sort();
const kindOf = (name) => name.split(path.sep)[0] + (name.endsWith(".lpml") ? "" : path.extname(name));
const valueIn = (name) => readLpml(path.join(dir, name), new Folder(dir)).document.value;
const values = new Map(names.filter((name) => /\.(lpml|t[ms]j)$/.test(name)).map((name) => [name, valueIn(name)]));
const files = names.filter((name) => values.has(name) || /\.(tmx|aiml|set|map)$/.test(name));
const kinds = [...new Set(files.map(kindOf))];
const donorsOf = new Map(
  kinds.map((kind) => [kind, [...values].flatMap(([name, value]) => (kindOf(name) === kind ? slotsOf(value) : []))]),
);
/** With those that the demo does not use. */
const keysOf = (schema) => [
  ...new Set(slotsOf(schema).flatMap(([owner, key]) => (key === "properties" ? Object.keys(owner[key]) : []))),
];
const KEYS = keysOf(jsonSchemas(good.grammar));

export function make(random) {
  const kind = random.pick([...kinds, "npcs", "npcs", "npcs", "zones", "zones"]);
  const name = random.pick(files.filter((name) => kindOf(name) === kind));
  if (!values.has(name) || random.chance(10))
    return mutateOneOf(random, { [name]: readFileSync(path.join(dir, name), "utf8") });
  const value = mutateValue(random, values.get(name), donorsOf.get(kind), KEYS);
  return { name, content: Buffer.from(JSON.stringify(value)).toString("latin1") };
}

/** Content that loads must also run. A player meets whatever was changed, where that is a zone or someone in one. */
function play(content, name) {
  const world = testWorld(content);
  const [, id] = name.split(/[/\\.]/);
  const isChanged = ({ kind, traits }) => [kind, traits.dialog, traits.personality, traits.race].includes(id);
  for (const zone of content.zones.keys()) world.watch(zone);
  const [zone, npc] =
    [...content.zones.keys()].flatMap((zone) =>
      [...world.zone(zone).population.npcs.values()].filter(isChanged).map((npc) => [zone, npc]),
    )[0] ?? [];
  const ann = world.join("ann", npc ? { zone, at: [npc.x, npc.y] } : { zone: content.zones.has(id) ? id : undefined });
  for (const line of [
    `talk ${npc?.id}`,
    "choose 1",
    "shop",
    "say hello",
    "look",
    `use ${id}`,
    `murder ${npc?.id}`,
    "take",
  ]) {
    verdictOnCommand(ann.command(line));
    world.advance(3);
  }
  for (const { message } of world.eventsOf("failed")) assertOwnWords(message);
}

let lastDamaged = [];

export const attempt = (damage) =>
  withDamage(dir, damage, (file) => {
    let content;
    try {
      content = good.reload([file, ...lastDamaged]);
    } catch (error) {
      if (error instanceof ContentError) return verdictOn(undefined, error.problems);
      throw error;
    } finally {
      lastDamaged = [file];
    }
    play(content, damage.name);
    return verdictOn(content, content.warnings);
  });
