import type { Point } from "../events.js";
import { RecordParts } from "../facts.js";
import { type Reference, shared } from "../saving.js";
import { Alarm, type Due, type Timer } from "../scheduler.js";
import { Area } from "../space/area.js";
import { type Box, contains, type Spot } from "../space/geometry.js";
import type { Space } from "../space/space.js";
import type { Creature } from "./creature.js";
import type { Population } from "./population.js";
import { type CreatureRecord, partsOfId } from "./records.js";
import { FULL } from "./sheet.js";
import type { Spawn } from "./spawn.js";
import type { Summons } from "./summons.js";

/** What an NPC shares with those that respawn in its place. One that is created, and a person, each have their own. */
export class Post {
  spawn: Spawn | undefined = undefined;
  home: Spot | undefined = undefined;
  npc: Creature | undefined = undefined;
  /** A person's lasting id. */
  person: string | undefined = undefined;
  /** When its NPC comes back, or a created one goes. */
  timer: Timer | undefined = undefined;
  /** A saved NPC that has yet to be put in the zone. */
  record: CreatureRecord | undefined = undefined;
  /** Whether a crash would lose something of it. */
  hasChanged = false;

  constructor(readonly number: number) {}
}

/** The place of one NPC in a spawn, whether it is alive or not. */
export type Slot = Post & { spawn: Spawn; home: Spot };

interface SpawnRecord {
  npc: string;
  where: Point | Box;
  respawn?: Spawn["respawn"];
  patrol?: Point[];
}

/** Plain JSON. Anything but a new optional key needs a migration. */
interface PostRecord {
  spawn?: SpawnRecord;
  home?: Point;
  person?: string;
  isLasting?: true;
  dueAt?: number;
  npc?: CreatureRecord;
  parts?: Record<string, unknown>;
}

/** Stands in a snapshot for all of a post. It is read when its page is written, so that `save` is quick. */
export class Deferred {
  constructor(readonly post: Post) {}
}

type SavedPost = Omit<PostRecord, "npc"> & Pick<Post, "number" | "npc" | "hasChanged"> & { due?: Due };

const pointOf = ({ x, y }: Spot): Point => [x, y];

const recordOfSpawn = ({ npc, where, respawn, patrol }: Spawn): SpawnRecord => ({
  npc,
  where: "tile" in where ? pointOf(where) : where.box,
  respawn,
  patrol: patrol?.map(pointOf),
});

/** A zone's posts, and how they are saved. Each that a crash would lose something of is the fact `post NUMBER`. */
export class Posts {
  readonly recordParts = new RecordParts<Post>();
  readonly reference: Reference = {
    name: "post",
    keyOf: (value) =>
      value instanceof Deferred ? this.saveOne(value.post) : value instanceof Post ? value.number : undefined,
    find: (key: number | SavedPost) => (typeof key === "number" ? (this.byNumber.get(key) ?? new Post(key)) : key),
  };
  /** Those of created NPCs. */
  readonly summoned = new Set<Post>();
  /** Those among them that a game has made, which have no end. */
  readonly lasting = new Set<Post>();
  private readonly byNumber = new Map<number, Post>();
  private readonly byPerson = new Map<string, Post>();
  private readonly spawnRecords = new WeakMap<Spawn, SpawnRecord>();
  private made = 0;
  private readonly noteFact: (name: string, spot?: Spot) => void;

  constructor(
    private readonly space: Space<Creature>,
    private readonly population: Population,
    private readonly summons: Summons,
    private readonly onDue: (post: Post) => void,
  ) {
    this.noteFact = space.kernel.facts.define<PostRecord>("post", {
      names: () => [...this.all()].filter(({ hasChanged }) => hasChanged).map(({ number }) => `${number}`),
      save: (name) => {
        const post = this.byNumber.get(Number(name));
        return post?.hasChanged ? [this.factOf(post)] : [];
      },
      restore: (name, [record]) => {
        const { spawn, dueAt, npc } = record!;
        const post = this.restoreOne(Number(name), record!, spawn && this.spawnFrom(spawn));
        if (dueAt !== undefined) this.setTimer(post, dueAt);
        Object.assign(post, { record: npc, hasChanged: true });
      },
    });
  }

  all(): Iterable<Post> {
    return this.byNumber.values();
  }

  slots(): Slot[] {
    return [...this.all()].filter((post): post is Slot => post.spawn !== undefined);
  }

  /** Nothing for a person, who comes and goes by a routine. */
  heldBy(npc: Creature): Post | undefined {
    return npc.post as Post | undefined;
  }

  of(npc: Creature): Post {
    const { lastingId: person } = npc;
    if (person === undefined) return this.heldBy(npc) ?? new Post(0);
    return this.byPerson.get(person) ?? this.add(++this.made, { person });
  }

  addSlot(spawn: Spawn, home: Spot): Slot {
    return this.add(++this.made, { spawn, home }) as Slot;
  }

  addSummon(npc: Creature): Post {
    return this.assign(this.add(++this.made, {}), npc);
  }

  assign(post: Post, npc: Creature): Post {
    npc.post = post;
    post.npc = npc;
    post.record = undefined;
    return post;
  }

  /** For an NPC that has gone. It gives the post that it held. */
  vacate(npc: Creature): Post | undefined {
    const post = this.heldBy(npc);
    if (!post) return undefined;
    npc.post = undefined;
    post.npc = undefined;
    this.note(post, npc);
    return post;
  }

  remove(post: Post): void {
    post.timer?.cancel();
    this.byNumber.delete(post.number);
    this.summoned.delete(post);
    this.lasting.delete(post);
    if (post.npc) post.npc.post = undefined;
    if (post.hasChanged) this.note(post, post.npc);
  }

  rename(kindOf: (former: string) => string): void {
    for (const post of this.all()) {
      const { spawn, person } = post;
      if (spawn && kindOf(spawn.npc) !== spawn.npc) post.spawn = { ...spawn, npc: kindOf(spawn.npc) };
      if (person === undefined) continue;
      const [kind, number] = partsOfId(person);
      const heir = `${kindOf(kind)}#${number}`;
      if (this.byPerson.has(heir)) continue;
      this.byPerson.delete(person);
      this.byPerson.set(heir, Object.assign(post, { person: heir }));
    }
  }

  setTimer(post: Post, at: number): void {
    this.space.kernel.scheduler.schedule(this.timerOf(post), at);
    if (post.hasChanged) this.note(post);
  }

  /** `spot` is where players can see the change. */
  note(post: Post, spot?: Spot): void {
    // All else of a person is among the world's variables.
    if (post.person !== undefined && !post.hasChanged && !this.recordParts.save(post)) return;
    post.hasChanged = true;
    this.noteFact(`${post.number}`, spot);
  }

  /** A new NPC is like any other, so its post is no longer a fact unless a feature keeps something in it. */
  noteRefilled(slot: Slot): void {
    if (!slot.hasChanged) return;
    this.note(slot);
    slot.hasChanged = this.recordParts.save(slot) !== undefined;
  }

  save() {
    return { posts: Array.from(this.all(), (post) => new Deferred(post)), made: this.made };
  }

  restore({ posts, made }: { posts: SavedPost[]; made: number }): void {
    const spawns = new Map<SpawnRecord, Spawn>();
    const once = (spawn: SpawnRecord) => spawns.get(spawn) ?? spawns.set(spawn, this.spawnFrom(spawn)).get(spawn);
    for (const { number, npc, hasChanged, due, ...record } of posts) {
      const post = Object.assign(this.restoreOne(number, record, record.spawn && once(record.spawn)), { hasChanged });
      if (npc) this.assign(post, npc);
      if (due) this.space.kernel.scheduler.resume(this.timerOf(post), due);
    }
    this.made = made;
  }

  private add(number: number, fields: Partial<Pick<Post, "spawn" | "home" | "person">>): Post {
    const post = Object.assign(new Post(number), fields);
    this.byNumber.set(number, post);
    if (post.person !== undefined) this.byPerson.set(post.person, post);
    else if (!post.spawn) this.summoned.add(post);
    return post;
  }

  private saveOne(post: Post): SavedPost {
    const { number, spawn, home, person, npc, hasChanged, timer } = post;
    if (spawn && !this.spawnRecords.has(spawn)) this.spawnRecords.set(spawn, shared(recordOfSpawn(spawn)));
    return {
      number,
      person,
      npc,
      hasChanged,
      isLasting: this.lasting.has(post) || undefined,
      spawn: spawn && this.spawnRecords.get(spawn),
      home: home && pointOf(home),
      due: this.space.kernel.scheduler.dueOf(timer),
      parts: this.recordParts.save(post),
    };
  }

  private timerOf(post: Post): Timer {
    post.timer ??= new Alarm(() => this.onDue(post));
    return post.timer;
  }

  /** A crash ends every fight: those in one go home whole, and what they summoned goes. */
  private factOf(post: Post): PostRecord {
    const { spawn, home, person, timer, npc } = post;
    const record = npc && this.population.recordOf(npc);
    if (record && (npc.isHeldBy("battle") || npc.retreating))
      Object.assign(record, { at: record.home, health: [FULL, 0, 0] } satisfies Partial<CreatureRecord>);
    return {
      spawn: spawn && recordOfSpawn(spawn),
      home: home && pointOf(home),
      person,
      isLasting: this.lasting.has(post) || undefined,
      dueAt: npc && this.summons.belongsToFight(npc) ? 0 : timer?.dueAt,
      npc: record ?? post.record,
      parts: this.recordParts.save(post),
    };
  }

  private restoreOne(number: number, record: Omit<PostRecord, "npc">, spawn: Spawn | undefined): Post {
    const { home, person, isLasting, parts } = record;
    const { terrain } = this.space;
    // A flier's home may be over water. Whoever fills a spawn's post looks for the nearest room.
    const isKept = home && spawn && contains(terrain.bounds, ...home);
    const spot = isKept ? terrain.spotAt(...home) : home && terrain.openNear({ x: home[0], y: home[1] });
    const post = this.add(number, { spawn, home: spot, person });
    if (isLasting) this.lasting.add(post);
    this.made = Math.max(this.made, number);
    this.recordParts.restore(post, parts);
    return post;
  }

  /** It has a count of 0 until `Spawner.populate` puts one of the content's in its place. */
  private spawnFrom({ npc, where, respawn, patrol }: SpawnRecord): Spawn {
    const { terrain } = this.space;
    const spotOf = ([x, y]: Point) => terrain.spotAt(x, y);
    const place = Array.isArray(where) ? spotOf(where) : new Area(terrain, where);
    return { npc, where: place, count: 0, respawn, patrol: patrol?.map(spotOf) };
  }
}
