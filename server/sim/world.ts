import type { Definitions } from "./core/definitions.js";
import type { Outcome, ZoneEvent } from "./core/events.js";
import { TICK_MS } from "./core/scheduler.js";
import { Signal } from "./core/signal.js";
import { listenersTo, type Variables } from "./core/variables.js";
import { Character } from "./features/players/character.js";
import { nameProblem } from "./features/players/players.js";
import { moveGround } from "./renaming.js";
import { Zone } from "./zone.js";

export interface Arrival {
  /** Unless this or `at` is given, someone who has played before is where they left. Otherwise, the start zone. */
  zone?: string;
  /** The zone's next start tile, unless given. */
  at?: readonly [x: number, y: number];
  /** Whether they may possess and force NPCs. It lasts from one visit to the next. */
  operator?: boolean;
}

/** Every zone on one clock, with no network: doors lead straight from one to the next. */
export class World {
  readonly zoneMade = new Signal<Zone>();
  /** Milliseconds. */
  now = 0;
  private readonly zones = new Map<string, Zone>();
  private readonly awake = new Set<Zone>();
  private readonly characters = new Map<string, Character>();
  private readonly absent = new Map<string, { character: Character; leftAt: number }>();
  private readonly variables: Variables = new Map();
  private readonly itemsMade = new Map<string, number>();
  private readonly travellers: Character[] = [];
  private joins = 0;

  constructor(
    private content: Definitions,
    private readonly seed: string | number,
    private readonly onEvent: (event: ZoneEvent) => void,
  ) {}

  get isAsleep(): boolean {
    return this.awake.size === 0;
  }

  zone(id = this.content.world.startZone): Zone {
    return this.zones.get(id) ?? this.make(id);
  }

  /** Writes each zone out and takes it up again, as a server that stops and starts does. It may have new content. */
  restart(content = this.content): void {
    const stopped = [...this.zones].filter(([id, zone]) => !zone.isNew && content.zones.has(id));
    const snapshots = new Map(stopped.map(([, zone]) => [zone, [...zone.snapshot()].join("\n")]));
    const awake = [...this.awake].filter(({ isAwake }) => isAwake);
    this.content = content;
    this.zones.clear();
    this.awake.clear();
    listenersTo(this.variables).clear();
    for (const [{ id, isWatched }, snapshot] of snapshots)
      Object.assign(this.make(id), { isWatched }).restore(snapshot);
    for (const zone of awake.flatMap(({ id }) => this.zones.get(id) ?? [])) {
      for (const player of zone.population.players.values())
        this.characters.set(player.id, zone.players.characterOf(player));
      zone.wake(this.now);
      zone.settle();
      this.awake.add(zone);
    }
    this.deliver();
  }

  reload(content: Definitions): void {
    this.content = content;
    for (const [id, zone] of this.zones) {
      const [heir, { isWatched }] = [content.renames.idOf("zones", id), zone];
      zone.reload(content);
      if (content.zones.has(id)) continue;
      this.zones.delete(id);
      if (heir === id) continue;
      moveGround(zone, this.zone(heir));
      if (isWatched) this.watch(heir);
    }
    this.deliver();
  }

  /** Keeps a zone awake for a spectator whom nobody sees. */
  watch(id?: string): void {
    const zone = this.zone(id);
    zone.isWatched = true;
    zone.wake(this.now);
    zone.advanceTo(this.now);
    this.awake.add(zone);
  }

  /** A name that has left comes back as the same character. Throws if it is bad or taken, or the tile is blocked. */
  join(name: string, { zone: id, at, operator }: Arrival = {}): void {
    const earlier = this.absent.get(name);
    const lastZone = earlier && this.content.renames.idOf("zones", earlier.character.zone);
    const resumes = lastZone !== undefined && !at && (id ?? lastZone) === lastZone && this.content.zones.has(lastZone);
    const zone = this.zone(resumes ? lastZone : id);
    const problem = nameProblem(name) ?? (this.characters.has(name) ? `${name} has joined already.` : undefined);
    if (problem) throw new Error(problem);
    if (at && !zone.space.terrain.isOpen(...at)) throw new Error(`Nobody can stand at ${at.join(", ")} in ${zone.id}.`);
    const character = earlier?.character ?? new Character(name, zone.id, `${++this.joins}`);
    character.zone = zone.id;
    character.isOperator = operator ?? character.isOperator;
    if (!resumes) character.at = at && { x: at[0], y: at[1] };
    // As on a server, nothing regenerates while its player is away.
    if (earlier)
      for (const vital of [character.sheet.sp, character.sheet.mp]) vital.set(vital.at(earlier.leftAt), this.now);
    this.absent.delete(name);
    this.characters.set(name, character);
    this.travellers.push(character);
    this.deliver();
  }

  leave(name: string): void {
    const character = this.character(name);
    this.zone(character.zone).leave(name);
    this.characters.delete(name);
    this.absent.set(name, { character, leftAt: this.now });
    this.deliver();
  }

  command(name: string, line: string): Outcome {
    const outcome = this.zone(this.character(name).zone).command(name, line);
    this.deliver();
    return outcome;
  }

  character(name: string): Character {
    const character = this.characters.get(name);
    if (!character) throw new Error(`${name} has not joined.`);
    return character;
  }

  /** Zones take each tick in turn, so that events come in order of time. */
  advanceTo(time: number): void {
    const end = Math.floor(time / TICK_MS + 1e-6) * TICK_MS;
    while (this.now < end) {
      this.now = this.isAsleep ? end : this.now + TICK_MS;
      for (const zone of this.awake) {
        zone.advanceTo(this.now);
        if (!zone.isAwake) this.awake.delete(zone);
      }
      this.deliver();
    }
  }

  private make(id: string): Zone {
    const { content, seed, variables: worldVariables, itemsMade } = this;
    const zone = new Zone(content, { id, seed, worldVariables, itemsMade });
    zone.kernel.events.on("*", this.onEvent);
    zone.players.departed.on((character) => this.travellers.push(character));
    this.zones.set(id, zone);
    this.zoneMade.emit(zone);
    return zone;
  }

  private deliver(): void {
    while (this.travellers.length > 0) {
      const character = this.travellers.shift()!;
      const zone = this.zone(character.zone);
      zone.enter(character, this.now);
      this.awake.add(zone);
    }
  }
}
