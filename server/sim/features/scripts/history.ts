import { wordsOf } from "../../core/text.js";
import { ownerOfCreature } from "./locator.js";
import type { Run } from "./run.js";
import type { Script, ScriptIdentity } from "./script.js";
import type { Memory, Owner } from "./stage.js";

// A script's `once` and `cooldown` are kept among variables, and so are saved wherever those are. Their keys are
// `once:KEY`, `once:KEY:KIND` and `ready:KEY`. `script:KEY` holds the digest of the actions that the script then had.

/** `per player` is kept with the player, for each kind of owner, so that neither a respawn nor a restart repeats a gift. */
export function onceOf({ script: { once, key }, owner, cause, presentClient }: Run): [Owner, string] | undefined {
  if (once !== "perPlayer") return once ? [owner, `once:${key}`] : undefined;
  const kind = owner.item?.kind ?? owner.creature?.kind ?? "";
  return cause?.isPlayer ? [ownerOfCreature(presentClient ?? cause), `once:${key}:${kind}`] : undefined;
}

/** When its cooldown ends. */
export const readyAt = ({ stage, owner, script }: Run) => Number(stage.memory.read(owner, `ready:${script.key}`) ?? 0);

/** Whether a `once` or a cooldown stops a script from running now. */
export function barTo(run: Run): "once" | "cooldown" | undefined {
  const { stage, script, owner } = run;
  const once = onceOf(run);
  if (once) followEdits(stage.memory, once[0], script);
  if (once && stage.memory.read(...once)) return "once";
  if (script.cooldown > 0) followEdits(stage.memory, owner, script);
  return script.cooldown > 0 && stage.kernel.now < readyAt(run) ? "cooldown" : undefined;
}

export function startCooldown(run: Run): void {
  const { stage, owner, script } = run;
  if (script.cooldown > 0) mark(run, owner, `ready:${script.key}`, stage.kernel.now + script.cooldown * 1000);
}

/** Does nothing for a player who has left, so they can still run the script. */
export function spendOnce(run: Run): void {
  const once = onceOf(run);
  const isReachable = run.script.once !== "perPlayer" || run.presentClient;
  if (once && isReachable && !run.stage.memory.read(...once)) mark(run, ...once, true);
}

export function restoreOnce(run: Run): void {
  const once = onceOf(run);
  if (once) run.stage.memory.erase(...once);
}

const SPAWNED = "spawned:";

/** Call once a run has changed something. An NPC that comes back after a crash then does not do that again. */
export function noteSpawned({ stage, script, owner }: Run): void {
  if (script.trigger.name === "spawned" && owner.creature?.lastingId === undefined)
    stage.memory.write(owner, SPAWNED, { to: true });
}

export const hasSpawned = (memory: Memory, owner: Owner) =>
  owner.creature?.lastingId === undefined && memory.read(owner, SPAWNED) !== undefined;

function mark(run: Run, holder: Owner, key: string, to: number | true): void {
  run.stage.memory.write(holder, `script:${run.script.key}`, { to: run.script.identity!.digest });
  run.write(holder, key, { to });
}

/** For each holder: the lists of scripts with which its marks are known to agree. */
const upToDate = new WeakMap<object, WeakSet<readonly Script[]>>();

/** Moves a holder's marks to the keys that their scripts have now, since an edit may have changed or swapped them. */
function followEdits(memory: Memory, holder: Owner, { identity }: Script): void {
  const { file, siblings } = identity!;
  const thing = holder.item ?? holder.creature ?? (holder.identity as object);
  const known = upToDate.get(thing) ?? new WeakSet();
  if (known.has(siblings)) return;
  upToDate.set(thing, known.add(siblings));

  const marks = memory.entriesOf(holder).flatMap(([variable, value]) => {
    const [, sort, key, suffix = ""] = /^(once|ready|script):(.* \d+)(:[^:]*)?$/s.exec(variable) ?? [];
    const label = key?.startsWith(`${file} `) ? key.slice(file.length + 1) : "";
    // The name of one place or file may begin with that of another.
    return value && /^(?:"|\S+ (?:undefined|[-\d["{]|true|false))/.test(label)
      ? { variable, value, sort, key: key!, label, suffix }
      : [];
  });
  const pairs = [...new Map(marks.map(({ key, label }) => [key, label]))].flatMap(([key, label]) =>
    siblings
      .filter(({ once, cooldown }) => once || cooldown > 0)
      .map((script) => ({
        key,
        script,
        score: likeness(label, memory.read(holder, `script:${key}`), script.identity!),
      })),
  );
  const heirs = new Map<string, Script>();
  for (const { key, script, score } of pairs.sort((a, b) => b.score - a.score))
    if (score > 0 && !heirs.has(key) && ![...heirs.values()].includes(script)) heirs.set(key, script);

  // A mark that no script inherits is kept, in case its script comes back, unless another now has its key.
  const heirOf = (key: string) => heirs.get(key)?.key;
  const stale = marks.filter(
    ({ key }) => heirOf(key) !== key && (heirOf(key) || siblings.some((it) => it.key === key)),
  );
  for (const { variable } of stale) memory.erase(holder, variable);
  for (const { sort, key, suffix, value } of stale)
    if (heirOf(key)) memory.write(holder, `${sort}:${heirOf(key)}${suffix}`, { to: value });
  for (const { key, identity } of heirs.values()) memory.write(holder, `script:${key}`, { to: identity!.digest });
}

/** How likely it is that a saved `once` or cooldown belongs to an earlier version of a script, or 0. */
function likeness(marked: string, digest: unknown, script: ScriptIdentity): number {
  const [, label = "", ordinal] = /^(.*) (\d+)$/s.exec(marked) ?? [];
  const [[when, ...words], [whenNow, ...wordsNow]] = [label, script.occasion].map((it) => wordsOf(it).keys) as [
    string[],
    string[],
  ];
  const isSameTrigger = !label.startsWith('"') && when === whenNow;
  const evidence = [
    label === script.name,
    digest === script.digest,
    label === script.occasion,
    isSameTrigger && words.some((word) => wordsNow.includes(word)),
    // Such a mark has nothing more to be told by.
    isSameTrigger && digest === undefined,
  ];
  const score = evidence.reduce((sum, holds) => sum * 2 + Number(holds), 0);
  return score && score + Number(Number(ordinal) === script.ordinal) / 2;
}
