import { renewPictures, takePicturesFrom } from "../pictures.js";
import {
  type Game,
  type NpcState,
  type Outcome,
  type PlayerState,
  positionAt,
  type Reason,
  type Scenery,
  type ZoneEvent,
} from "../protocol.js";
import { definitionOf, isNpcId, type Line, narrate } from "./narrate.js";
import { narrateDealings } from "./narrate-dealings.js";
import { NpcMenu } from "./npc-menu.js";
import { type Question, questionFor } from "./questions.js";
import { remedyNearby } from "./standing.js";
import { Targeting } from "./targeting.js";
import { Tutorial } from "./tutorial.js";

const LOG_LENGTH = 100;
const EARSHOT_TILES = 5;
/** Once a refusal has shown for this long, the next command puts it away. */
const GLANCE_MS = 1200;
const SCENERY_RETRY_MS = 2000;
/** A finished quest is shown for this long, though the next begins at once. */
const TRIUMPH_MS = 3000;

export interface LogEntry extends Line {
  key: number;
}

/** Something that the player must not miss. A new one replaces the last of its kind. */
export interface Notice {
  text: string;
  detail?: string;
  at: number;
}

const notice = (text: string, detail?: string): Notice => ({ text, detail, at: performance.now() });

/** What the world and the panels share: the connection, the log and the zone's scenery. */
export class Session {
  log: readonly LogEntry[] = [];
  /** Why the player's last wish was not granted. */
  refusal?: Notice;
  /** The last arrival, or the last quest begun or finished. */
  headline?: Notice;
  /** What a script last told everyone, which a fight would soon push out of the log. */
  narration?: Notice;
  /** What the player must answer before their command is sent. */
  question?: Question;
  readonly tutorial: Tutorial;
  readonly targeting = new Targeting(this, () => this.announce());
  readonly menu = new NpcMenu(() => this.announce());
  private loaded?: { zone: string; scenery: Scenery };
  /** The zone and revision whose scenery was last asked for. */
  private wanted?: { zone: string; revision: number | undefined };
  private readonly watchers = new Set<() => void>();
  private readonly npcNames = new Map<string, string>();
  /** By the command's first word, which is all that its refusal names. */
  private readonly expectedRefusals = new Map<string, Reason[]>();
  private knownAbilities = new Set<string>();
  /** The factions whose opinion the player has been told. */
  private readonly knownFactions: Set<string>;
  /** Commands from clicks and keys that the server has yet to answer. */
  private readonly unanswered = new Set<string>();
  private headlineHeldUntil = 0;

  constructor(readonly game: Game) {
    this.tutorial = new Tutorial(game, () => this.announce());
    this.knownFactions = new Set(game.journal?.standings.keys());
    game.on("event", (event) => this.hear(event));
    game.on("status", () => this.announce());
    game.on("room", () => this.enterRoom());
    this.enterRoom();
  }

  /** Absent from the moment that the player enters a zone until its scenery has arrived. */
  get scenery(): Scenery | undefined {
    return this.loaded?.zone === this.game.room.state.zone ? this.loaded.scenery : undefined;
  }

  /** Whom the player steers: themselves, or the NPC that they possess. */
  get selfId(): string {
    return this.game.sheet?.possessing ?? this.game.id;
  }

  get self(): NpcState | PlayerState | undefined {
    return this.creature(this.selfId);
  }

  /** Calls back after every change. Returns a function that stops the watching. */
  watch(watcher: () => void): () => void {
    this.watchers.add(watcher);
    return () => void this.watchers.delete(watcher);
  }

  /** Runs the command of a click or a key. It asks first if that cannot be undone, and waits out a slow server. */
  intend = async (command: string): Promise<Outcome | undefined> => {
    if (this.unanswered.has(command)) return undefined;
    this.question = questionFor(this.game, command);
    if (this.question) return void this.announce();
    this.unanswered.add(command);
    return this.run(command).finally(() => this.unanswered.delete(command));
  };

  answer = (isYes: boolean): void => {
    const { question } = this;
    this.question = undefined;
    this.announce();
    if (question && isYes) void this.run(question.command);
  };

  /** Runs a command, and resolves to nothing while offline. The player is shown any refusal but an `expected` one. */
  async run(line: string, ...expected: Reason[]): Promise<Outcome | undefined> {
    if (this.refusal && performance.now() - this.refusal.at > GLANCE_MS) this.refusal = undefined;
    const word = line.split(/\s/)[0]!.toLowerCase();
    if (expected.length > 0) this.expectedRefusals.set(word, expected);
    else this.expectedRefusals.delete(word);
    const outcome = this.game.status === "connected" ? await this.game.command(line).catch(() => undefined) : undefined;
    if (outcome?.ok) this.tutorial.observe(line);
    else if (!outcome) this.refuse("The server did not hear that.");
    // Not every refusal is an event as well.
    else if (!expected.includes(outcome.reason)) this.showRefusal(outcome);
    return outcome;
  }

  /** Tells the player why something cannot be done. */
  refuse(text: string, detail?: string): void {
    this.refusal = notice(text, detail);
    this.announce();
  }

  /** A typed line is speech, unless it begins with a slash. */
  runTyped = (line: string): void => {
    if (!line.startsWith("/")) return void this.run(`say ${line}`);
    const command = line.slice(1).trim() || "help";
    const aimed = this.aimed(command);
    // Whoever spells out a command means it, but they may have forgotten whom they have selected.
    void (aimed === command ? this.run(command) : this.intend(aimed));
  };

  /** The server knows nothing of the selection, so an ability that is typed with no target is given it here. */
  private aimed(line: string): string {
    const id = line
      .toLowerCase()
      .replace(/^(use|cast) /, "")
      .replaceAll(" ", "_");
    const ability = this.game.sheet?.abilities.get(id);
    return ability ? this.targeting.commandFor(id, ability) : line;
  }

  creature(id: string | undefined): NpcState | PlayerState | undefined {
    const { npcs, players } = this.game.room.state;
    return id ? (npcs.get(id) ?? players.get(id)) : undefined;
  }

  /** The news of a death comes after the state has lost the creature, so names are remembered. */
  nameOf = (id: string): string =>
    (this.creature(id) ?? this.game.room.state.loot.get(id))?.name ??
    (isNpcId(id) ? (this.npcNames.get(definitionOf(id)) ?? definitionOf(id)) : id);

  private hear(event: ZoneEvent): void {
    if (event.type === "refused") {
      if (this.expectedRefusals.get(event.command)?.includes(event.reason)) return;
      this.showRefusal(event);
    }
    if (event.type === "judged") {
      // A change of less than a point is no news.
      if (event.change === 0 && this.knownFactions.has(event.faction)) return;
      this.knownFactions.add(event.faction);
    }
    if (event.type === "accepted" && this.isMe(event.who)) this.proclaim(event.name, "New quest");
    if (event.type === "completed" && this.isMe(event.who)) this.proclaim(event.name, "Quest complete", TRIUMPH_MS);
    if (event.type === "echoed") this.narration = notice(event.text);
    if (event.type === "said" && this.isDistantChat(event)) return;
    const dealing = this.isMe(event.who) ? narrateDealings(event, this.game.bag?.coinValues) : undefined;
    const line = dealing ?? narrate(event, this.isMe, this.nameOf);
    if (line) this.write(line);
    // A player who has walked off knows why.
    if (line && event.type === "parted" && event.reason !== "out-of-reach") this.refuse(line.text);
    if (event.type === "advanced" && event.who === this.game.id) void this.tellOfNewAbilities();
  }

  private showRefusal({ reason, message }: { reason: Reason; message: string }): void {
    this.refuse(message, reason === "ignored" ? remedyNearby(this.game) : undefined);
  }

  /** Shows a headline once those before it have had their `holdMs`. */
  private proclaim(text: string, detail?: string, holdMs = 0): void {
    const wait = Math.max(0, this.headlineHeldUntil - performance.now());
    this.headlineHeldUntil = performance.now() + wait + holdMs;
    setTimeout(() => {
      this.headline = notice(text, detail);
      this.announce();
    }, wait);
  }

  /** A whole town's small talk would bury the log, so what is far off has only its bubble. */
  private isDistantChat({ who, to }: ZoneEvent<"said">): boolean {
    const npc = this.game.room.state.npcs.get(who);
    if (to || npc?.status !== "talking" || !this.self) return false;
    const [here, there] = [positionAt(this.self, this.game.now()), positionAt(npc, this.game.now())];
    return Math.hypot(there.x - here.x, there.y - here.y) > EARSHOT_TILES;
  }

  private isMe = (id: string): boolean => id === this.selfId || id === this.game.id;

  /** No event tells of them, so the sheet is compared with what it held before. */
  private async tellOfNewAbilities(): Promise<void> {
    await this.game.sync();
    for (const [id, { name }] of this.game.sheet?.abilities.entries() ?? []) {
      if (!this.knownAbilities.has(id)) this.write({ tone: "gain", text: `You learn ${name}.` });
      this.knownAbilities.add(id);
    }
  }

  private write(line: Line): void {
    const key = (this.log.at(-1)?.key ?? 0) + 1;
    this.log = [...this.log.slice(1 - LOG_LENGTH), { ...line, key }];
    this.announce();
  }

  private enterRoom(): void {
    takePicturesFrom(this.game.url);
    // Even in the same zone: pictures may have failed to load, or changed, while the server was away.
    this.wanted = undefined;
    this.game.room.onStateChange(() => this.readState());
    this.knownAbilities = new Set(this.game.sheet?.abilities.keys());
    this.readState();
  }

  private readState(): void {
    this.game.room.state.npcs.forEach(({ name }, id) => void this.npcNames.set(definitionOf(id), name));
    this.targeting.dropIfGone();
    const { zone, revision } = this.game.room.state;
    if (zone !== this.wanted?.zone || revision !== this.wanted.revision) {
      this.wanted = { zone, revision };
      void this.fetchScenery(this.wanted);
    }
    this.announce();
  }

  /** A later door or reload overtakes a request that is still on its way. */
  private async fetchScenery(request: { zone: string }): Promise<void> {
    if (request !== this.wanted) return;
    const { zone } = request;
    try {
      const response = await fetch(`${this.game.url}/api/zones/${encodeURIComponent(zone)}`);
      if (!response.ok) throw new Error(response.statusText);
      const scenery: Scenery = await response.json();
      if (request !== this.wanted) return;
      const isArrival = zone !== this.loaded?.zone;
      // A zone that is entered may have been reloaded while the player was elsewhere.
      if (!isArrival || this.wanted.revision) renewPictures();
      this.loaded = { zone, scenery };
      if (!isArrival) return this.announce();
      this.proclaim(scenery.title);
      this.write({ tone: "gain", text: `You are in ${scenery.title}.` });
    } catch {
      setTimeout(() => this.fetchScenery(request), SCENERY_RETRY_MS);
    }
  }

  private announce(): void {
    for (const watcher of this.watchers) watcher();
  }
}
