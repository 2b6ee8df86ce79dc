import { nameIn } from "../../loading/file-kinds.js";
import type { EventNote, ScriptLabel, ScriptNote } from "../../protocol/editor-live.js";
import type { EventType, ZoneEvent } from "../../sim/core/events.js";
import { spaced } from "../../sim/core/vocabulary.js";
import { readyAt } from "../../sim/features/scripts/history.js";
import type { Run } from "../../sim/features/scripts/run.js";
import type { Fate } from "../../sim/features/scripts/runner.js";
import type { Script, Test } from "../../sim/features/scripts/script.js";
import type { Owner } from "../../sim/features/scripts/stage.js";
import type { Zone } from "../../sim/zone.js";

const MAX_ENTRIES = 30;
const MAX_OWNERS = 2000;

const SENTENCES: { [Type in EventType]?: (event: ZoneEvent<Type>) => string } = {
  said: ({ text, to }) => `says${to ? ` to ${to}` : ""}, “${text}”`,
  emoted: ({ text }) => `emotes, “${text}”`,
  told: ({ text }) => `is told, “${text}”`,
  refused: ({ command, message }) => `cannot ${command || "do that"}: ${message}`,
  spawned: ({ x, y }) => `appears at ${x}, ${y}`,
  joined: () => "comes in",
  left: (event) => (event.for ? `leaves for ${event.for}` : "leaves"),
  despawned: () => "is taken away",
  began: ({ activity }) => `begins “${activity}”`,
  decided: ({ decision }) => `decides on ${decision}`,
  talked: ({ target }) => `talks to ${target}`,
  engaged: ({ target }) => `attacks ${target}`,
  used: ({ ability, target }) => `uses ${ability} on ${target}`,
  retreated: () => "gives up the fight",
  died: ({ by }) => `is killed by ${by}`,
  witnessed: ({ sight, target }) => (sight === "player" ? `sees ${target}` : `sees a ${sight}: ${target}`),
  gossiped: ({ target, crime }) => `tells ${target} of the ${crime}`,
  possessed: ({ target }) => `possesses ${target}`,
  released: ({ target }) => `releases ${target}`,
};
const TYPES = Object.keys(SENTENCES) as EventType[];

/** The latest entries of the whole zone, and of each creature, so that a busy creature does not push out the others. */
class Log<Entry> {
  private readonly ofZone: Entry[] = [];
  private readonly byId = new Map<string, Entry[]>();

  /** The latest is first. */
  of(id: string | undefined): Entry[] {
    return (id === undefined ? this.ofZone : (this.byId.get(id) ?? [])).toReversed();
  }

  add(entry: Entry, ids: string[], replaced?: Entry): void {
    for (const id of ids) if (!this.byId.has(id)) this.byId.set(id, []);
    for (const entries of [this.ofZone, ...ids.map((id) => this.byId.get(id)!)]) {
      if (replaced && entries.includes(replaced)) entries.splice(entries.indexOf(replaced), 1);
      if (entries.push(entry) > MAX_ENTRIES) entries.shift();
    }
    while (this.byId.size > MAX_OWNERS) this.byId.delete(this.byId.keys().next().value!);
  }
}

function detailOf(run: Run, fate: Fate): string | undefined {
  const { script, stage } = run;
  if (fate === "chance") return `${script.chance}%`;
  if (fate === "cooldown") return `${Math.ceil((readyAt(run) - stage.kernel.now) / 1000)} s left`;
  return fate === "condition" ? outline(script.test!) : undefined;
}

/** Records a zone's events and script runs until `stop`. */
export class Recorder {
  readonly notes = new Log<ScriptNote>();
  readonly happenings = new Log<EventNote>();
  private count = 0;

  constructor(
    private readonly zone: Zone,
    private readonly root: string,
  ) {
    zone.scripts.runner.observer = (run, fate, message) => this.note(run, fate, message);
    for (const type of TYPES) zone.kernel.events.on(type, this.hear);
  }

  stop(): void {
    this.zone.scripts.runner.observer = undefined;
    for (const type of TYPES) this.zone.kernel.events.off(type, this.hear);
  }

  private readonly hear = (event: ZoneEvent): void => {
    const { who } = event;
    const text = SENTENCES[event.type]!(event as never);
    const ids = "target" in event && event.target !== who ? [who, event.target] : [who];
    this.happenings.add({ number: ++this.count, time: this.zone.kernel.now, who, text }, ids);
  };

  private note(run: Run, fate: Fate, message: string | undefined): void {
    const { script, owner, cause } = run;
    // An item's scripts are shown with whoever carries it.
    const id = owner.creature?.id ?? owner.id;
    const isSame = (note: ScriptNote) => note.key === script.key && note.owner === owner.id && note.fate === fate;
    const earlier = this.notes.of(id).find(isSame);
    const note = {
      ...labelOf(script, owner, this.root),
      fate,
      detail: message ?? detailOf(run, fate),
      cause: cause?.id,
      time: this.zone.kernel.now,
      count: (earlier?.count ?? 0) + 1,
    };
    this.notes.add(note, [id], earlier);
  }
}

/** A word, and the plain parts of its value. */
function phrase(word: string, value: unknown): string {
  const parts = typeof value === "object" ? Object.values(value ?? {}) : [value];
  return [spaced(word), ...parts.filter((part) => typeof part === "string" || Number.isFinite(part))].join(" ");
}

export function labelOf(script: Script, owner: Owner, root: string): ScriptLabel {
  const { key, trigger, value, source } = script;
  return {
    owner: owner.id,
    ownerName: owner.name,
    key,
    name: source.name,
    when: phrase(trigger.name, trigger.show?.(value) ?? value),
    file: nameIn(root, source.file),
    line: source.line,
  };
}

/** A short summary of a condition. */
export function outline({ words, all, any, not }: Test): string {
  // Loading has compiled other values, so they cannot be shown as they were written.
  const named = words.map(({ word, value }) =>
    phrase(word.name, typeof value === "string" ? value : (value as { name?: string })?.name),
  );
  const nested = [...all.map(outline), any && `(${any.map(outline).join(" or ")})`, not && `not (${outline(not)})`];
  return [...named, ...nested].filter(Boolean).join(" and ");
}
