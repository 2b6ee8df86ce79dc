import type { Needs } from "../../core/needs.js";
import type { Reference, Saved } from "../../core/saving.js";
import { Area } from "../../core/space/area.js";
import { boxAround } from "../../core/space/geometry.js";
import { looseKey } from "../../core/vocabulary.js";
import { ownerOfCreature, ownerOfItem } from "./locator.js";
import { Run } from "./run.js";
import type { Script, Step } from "./script.js";
import type { Owner } from "./stage.js";
import type { AnyWord } from "./word.js";

type Zone = Needs<"scripts", "locator">;

const isOwner = (value: object): value is Owner => "spot" in value && "identity" in value && "kind" in value;
const isScript = (value: object): value is Script => "steps" in value && "trigger" in value && "source" in value;

const textOf = (steps: readonly Step[]) =>
  JSON.stringify(steps, (key, value) => (key === "word" && value?.kind ? `${value.kind} ${value.name}` : value));

/** A script is saved whole, since one that has been edited must still work out what it owes. */
function recordOf({ key, identity, source, trigger, once, steps }: Script) {
  const { name, isEarned, isInline, isOfFight, outlivesOwner, canPrevent } = trigger;
  return {
    ...{ key, once, source: { ...source }, digest: identity?.digest, text: textOf(steps) },
    trigger: { name, isEarned, isInline, isOfFight, outlivesOwner, canPrevent },
  };
}

/** What stands for a word that a game's code no longer has. */
function missing(name: string) {
  const fail = () => {
    throw new Error(`there is no longer the ${name}`);
  };
  const [kind, ...rest] = name.split(" ");
  return { kind, name: rest.join(" "), run: fail, test: fail };
}

/** The content's own script if that is as it was, and otherwise one that is not among the content's. */
function findScript({ content }: Zone, { digest, text, ...saved }: ReturnType<typeof recordOf>): Script {
  const { scripts, grammar, renames } = content;
  const key = renames.variableOf(`script:${saved.key}`, 0)[0].slice("script:".length);
  const isSame = ({ trigger, once, steps }: Script) =>
    trigger.name === saved.trigger.name && once === saved.once && textOf(steps) === text;
  const all = [...scripts.all];
  // The key of a `do` in a dialog holds the path of its file, and the content folder may have moved.
  const isClause = ({ identity, source }: Script) => !identity && !digest && source.line === saved.source.line;
  const same = all.find((it) => it.key === key && isSame(it)) ?? all.find((it) => isClause(it) && isSame(it));
  if (same) return same;
  const words: AnyWord[] = [...grammar.actions, ...grammar.conditions];
  const link = (field: string, value: unknown) =>
    field === "word" && /^(action|condition) /.test(`${value}`)
      ? (words.find(({ kind, name }) => value === `${kind} ${name}`) ?? missing(`${value}`))
      : value;
  const steps = JSON.parse(JSON.stringify(renames.recordOf(JSON.parse(text))), link);
  return { ...saved, key, steps, chance: 100, cooldown: 0, identity: digest && { digest } } as Script;
}

const keyOfOwner = ({ item, creature, room, spot }: Owner) => ({ item, creature, place: room?.name, spot });

function findOwner(zone: Zone, { item, creature, place, spot }: ReturnType<typeof keyOfOwner>): Owner {
  const { locator, definition, content, space } = zone;
  if (item) return ownerOfItem(item, spot, creature);
  if (creature) return ownerOfCreature(creature);
  if (place === undefined) return locator.zoneOwner;
  const key = content.renames.placeOf(zone.id, looseKey(place));
  const room = definition.rooms.find(({ name }) => looseKey(name) === key);
  // One that has gone lasts until its scripts have been cut short.
  return locator.ownerOfRoom(room ?? { name: place, area: new Area(space.terrain, boxAround(spot, spot, 0)) });
}

/** What lets a snapshot hold scripts, their owners and their runs. */
export const referencesIn = (zone: Zone): Reference[] => [
  {
    name: "owner",
    keyOf: (value) => (isOwner(value) ? keyOfOwner(value) : undefined),
    find: (key) => findOwner(zone, key),
  },
  {
    name: "script",
    isMadeOnce: true,
    keyOf: (value) => (isScript(value) ? recordOf(value) : undefined),
    find: (saved) => findScript(zone, saved),
  },
  {
    name: "run",
    isMadeOnce: true,
    keyOf: (value) => (value instanceof Run ? value.save() : undefined),
    find: (saved: Saved<Run>) =>
      new Run(zone.whole(), saved.script, saved.owner, saved.cause, saved.parent).restore(saved),
  },
];
