import { Actor } from "./actor.js";
import { Boons } from "./body/boons.js";
import type { Creature } from "./body/creature.js";
import { Population } from "./body/population.js";
import { Spawner } from "./body/spawner.js";
import { Abilities } from "./combat/abilities.js";
import { Advancement } from "./combat/advancement.js";
import { Fights } from "./combat/fights.js";
import { Rounds } from "./combat/rounds.js";
import { Stats } from "./combat/stats.js";
import { Tactics } from "./combat/tactics.js";
import { Wounds } from "./combat/wounds.js";
import type { Attempt } from "./commands/command.js";
import { Doors } from "./commands/doors.js";
import { Errands } from "./commands/errands.js";
import { interpret } from "./commands/interpreter.js";
import { Possessions } from "./commands/possessions.js";
import { Shadowing } from "./commands/shadowing.js";
import type { Definitions, WorldSettings, ZoneDefinition } from "./content.js";
import { Crimes } from "./crime/crimes.js";
import { Evidence } from "./crime/evidence.js";
import { Gossip } from "./crime/gossip.js";
import { Guards } from "./crime/guards.js";
import { Misdeeds } from "./crime/misdeeds.js";
import { Witnesses } from "./crime/witnesses.js";
import { Bodies } from "./items/bodies.js";
import { Inventories } from "./items/inventories.js";
import { Looting } from "./items/looting.js";
import type { Day } from "./kernel/day.js";
import type { EventType, ZoneEvent } from "./kernel/events.js";
import { Kernel } from "./kernel/kernel.js";
import type { Outcome } from "./kernel/outcome.js";
import { TICK_MS } from "./kernel/scheduler.js";
import { Signal } from "./kernel/signal.js";
import type { Variables } from "./kernel/variables.js";
import { looseKey } from "./kernel/vocabulary.js";
import { Listeners } from "./listeners.js";
import { Escorts } from "./mind/escorts.js";
import { callAlliesToFights } from "./mind/helping.js";
import { Leashes } from "./mind/leashes.js";
import { Minds } from "./mind/minds.js";
import { Noticing } from "./mind/noticing.js";
import { Reactions } from "./mind/reactions.js";
import { Sides } from "./mind/sides.js";
import { Sight } from "./mind/sight.js";
import { Manners } from "./people/manners.js";
import { People } from "./people/people.js";
import { type Character, Players } from "./players.js";
import { reload } from "./reloading.js";
import { Locator } from "./scripts/locator.js";
import { ScriptMemory } from "./scripts/memory.js";
import type { Scriptbook } from "./scripts/script.js";
import { Scripts } from "./scripts/scripts.js";
import type { Destination, Owner, Stage } from "./scripts/stage.js";
import type { Director } from "./society/director.js";
import { Dues } from "./society/dues.js";
import { Gifts } from "./society/gifts.js";
import { Memoirs } from "./society/memoirs.js";
import { Quests } from "./society/quests.js";
import { Standings } from "./society/standings.js";
import { Pursuits } from "./space/pursuits.js";
import { Space } from "./space/space.js";
import { Walks } from "./space/walks.js";
import { Chats } from "./talk/chats.js";
import { Conversations } from "./talk/conversations.js";
import { Dialogs } from "./talk/dialogs.js";
import { QuestTopic } from "./talk/quest-topic.js";
import { type Question, Questions } from "./talk/questions.js";
import { Shops } from "./talk/shops.js";
import { CommonTopics } from "./talk/topics.js";

/** The game on one map. It is driven from outside: `advanceTo` moves its clock, and nothing else does. */
export class Zone implements Stage {
  readonly attempted = new Signal<Attempt>();
  readonly destroyed = new Signal<Owner>();
  readonly signalled: Stage["signalled"] = new Signal();
  /** The content has changed. */
  readonly reloaded = new Signal<void>();
  readonly kernel: Kernel;
  readonly space: Space<Creature>;
  readonly walks: Walks<Creature>;
  readonly pursuits: Pursuits<Creature>;
  readonly population: Population;
  readonly spawner: Spawner;
  readonly boons: Boons;
  readonly inventories: Inventories;
  readonly bodies: Bodies;
  readonly stats: Stats;
  readonly fights: Fights;
  readonly wounds: Wounds;
  readonly advancement: Advancement;
  readonly abilities: Abilities;
  readonly standings: Standings;
  readonly dues: Dues;
  readonly quests: Quests;
  readonly conversations: Conversations;
  readonly dialogs: Dialogs;
  readonly shops: Shops;
  readonly questions: Questions;
  readonly chats: Chats;
  readonly questTopic: QuestTopic;
  readonly escorts: Escorts;
  readonly sides: Sides;
  readonly leashes: Leashes;
  readonly minds: Minds;
  readonly memoirs: Memoirs;
  readonly people: People;
  readonly manners: Manners;
  readonly crimes: Crimes;
  readonly evidence: Evidence;
  readonly misdeeds: Misdeeds;
  readonly shadowing: Shadowing;
  readonly errands: Errands;
  readonly possessions: Possessions;
  readonly doors: Doors;
  readonly players: Players;
  readonly rounds: Rounds;
  readonly whereabouts: Locator;
  readonly memory: ScriptMemory;
  /** Keeps the zone awake without a player in it. */
  isWatched = false;
  /** A host whose zones are not all on one tick makes this longer. */
  handoverMs = TICK_MS;
  readonly scripts: Scripts;
  private readonly listeners: Listeners;
  /** The zone's own copy, whose fields a reload replaces. Each part reads from it when it needs to. */
  private readonly content: Definitions;
  private readonly rules: WorldSettings["rules"];
  private newContent?: Definitions;
  private phase: "new" | "awake" | "asleep" = "new";

  constructor(
    definitions: Definitions,
    readonly id: string,
    seed: string | number,
    worldVariables: Variables,
    itemsMade = new Map<string, number>(),
  ) {
    const definition = definitions.zones.get(id);
    if (!definition)
      throw new Error(`There is no zone "${id}". The zones are: ${[...definitions.zones.keys()].join(", ")}.`);
    const content = { ...definitions };
    const rules = { ...content.world.rules };
    this.content = content;
    this.rules = rules;

    const kernel = new Kernel(id, seed);
    this.kernel = kernel;
    this.listeners = new Listeners(kernel);
    this.space = new Space(kernel, definition.terrain);
    this.walks = new Walks(this.space);
    this.pursuits = new Pursuits(this.walks);
    const population = new Population(this.walks, content);
    this.population = population;
    this.spawner = new Spawner(this.space, population, content, rules);
    this.boons = new Boons(kernel, population);
    this.inventories = new Inventories(kernel, population, content, rules, itemsMade);
    this.bodies = new Bodies(kernel, definition.terrain, rules);
    this.stats = new Stats(this.inventories, rules);
    this.fights = new Fights(kernel, population);
    this.wounds = new Wounds(kernel, population, this.fights, this.stats);
    this.advancement = new Advancement(kernel, population, this.stats, this.wounds, rules);
    this.abilities = new Abilities(this, content);
    this.rounds = new Rounds(this, new Tactics(this, this.abilities, content), rules);
    this.standings = new Standings(this, content, rules);
    this.dues = new Dues(this);
    this.memoirs = new Memoirs(this, content);
    new Gifts(this, rules);
    this.crimes = new Crimes(this, content, rules);
    this.quests = new Quests(this, content);
    this.conversations = new Conversations(this, rules);
    this.dialogs = new Dialogs(this, content);
    this.shops = new Shops(this, content, rules);
    this.questTopic = new QuestTopic(this, content);
    this.questions = new Questions(this);
    this.chats = new Chats(this, content);
    this.leashes = new Leashes(this, (npc) => this.minds.roams(npc), rules);
    this.minds = new Minds(this);
    this.escorts = new Escorts(this, rules);
    const sight = new Sight(this, () => this.definition.tileWidth);
    new Noticing(this, this.rounds, sight);
    this.sides = new Sides(this, sight, new Reactions(this, sight, content, rules));
    callAlliesToFights(this, content);
    this.people = new People(this, content, worldVariables);
    this.manners = new Manners(this, rules);
    this.evidence = new Evidence(this, this.crimes);
    this.misdeeds = new Misdeeds(this, this.crimes, this.evidence, rules);
    const guards = new Guards(this, sight);
    new Witnesses(this, content, guards, sight, this.crimes);
    const gossip = new Gossip(this, content, guards, rules);
    this.dialogs.topics.push(this.questTopic, this.shops, new CommonTopics(this.dialogs), gossip, this.chats);
    this.errands = new Errands(population, this.minds);
    this.possessions = new Possessions(this);
    this.doors = new Doors(this.walks, population);
    this.doors.use(definition.doors);
    this.shadowing = new Shadowing(this);
    this.players = new Players(kernel, population, this.inventories, this.doors, content);

    const looting = new Looting(kernel, content, this.inventories, this.bodies, (creature) => this.handleOf(creature));
    this.wounds.died.on(({ victim, killer, hurtBy }) => {
      if (!victim.isPlayer) looting.layBody(victim, killer, new Set(hurtBy.keys()));
    });
    this.spawner.dismissing.on((npc) => looting.leaveWhatItPickedUp(npc));
    this.bodies.taken.on((receipt) => this.inventories.received.emit(receipt));
    population.created.on((npc) => {
      const { setup } = npc.traits;
      if (setup) kernel.guard(npc, "a setup hook", () => setup(this.handleOf(npc)));
    });
    this.memory = new ScriptMemory(worldVariables);
    this.memory.changed.on(({ holder, key }) => holder === "world" && this.hear(key));
    this.whereabouts = new Locator(this, this);
    this.scripts = new Scripts(this, this.whereabouts);
    this.players.leaving.on((player) => this.scripts.finishFor(player));
    this.scripts.use(content.scripts);
  }

  get definition(): ZoneDefinition {
    return this.content.zones.get(this.id)!;
  }

  get director(): Director {
    return this.scripts;
  }

  get scriptbook(): Scriptbook {
    return this.content.scripts;
  }

  get places(): ZoneDefinition["places"] {
    return this.definition.places;
  }

  get view(): number {
    return this.definition.view;
  }

  get reach(): number {
    return this.rules.reach;
  }

  get day(): Day {
    return this.content.world;
  }

  get isAwake(): boolean {
    return this.phase === "awake";
  }

  /** For a game's own code. It hears of each event in the same tick, once the step that caused it is complete. */
  on<Type extends EventType>(type: Type, listener: (event: ZoneEvent<Type>, zone: Zone) => void): void {
    this.listeners.add(type, (event) => listener(event, this));
  }

  /** Whether a variable of the world bears on anyone here. */
  isConcernedBy(key: string): boolean {
    return this.people.isConcernedBy(key) || this.dues.isConcernedBy(key);
  }

  /** Call when a variable of the world has changed, here or anywhere. */
  hear(key: string): void {
    this.people.hear(key);
    this.dues.hear(key);
  }

  /** Runs the zone up to `time`, in milliseconds. A sleeping zone does nothing, and one that has emptied falls asleep. */
  advanceTo(time: number): void {
    if (!this.isAwake) return;
    this.kernel.scheduler.advanceTo(time);
    if (!this.isWatched && this.population.players.size === 0) this.fallAsleep();
  }

  /** For a clock that was put forward. Whoever is here, the zone catches up as if it had slept until `time`. */
  skipTo(time: number): void {
    if (!this.isAwake) return;
    this.fallAsleep();
    this.wake(time);
  }

  private fallAsleep(): void {
    this.phase = "asleep";
    this.people.sleep();
    this.minds.sleep();
    this.scripts.sleep();
    // Listeners hear now of what falling asleep ended, and not when the zone next wakes.
    this.kernel.scheduler.advanceTo(this.kernel.now);
  }

  /** Brings the zone to `time`. Catching up costs the same however long it slept. */
  wake(time: number): void {
    const { scheduler } = this.kernel;
    if (this.isAwake) {
      scheduler.advanceTo(time);
      return;
    }
    scheduler.jumpTo(time);
    this.takeNewContent();
    if (this.phase === "new") this.spawner.populate(this.definition.spawns);
    this.phase = "awake";
    this.minds.wake();
    this.people.wake();
    this.sides.wake();
    this.scripts.wake();
  }

  /** A sleeping zone takes new content when it wakes. If that lacks this zone, its players leave for the start zone. */
  reload(content: Definitions): void {
    if (!content.zones.has(this.id)) {
      this.isWatched = false;
      for (const player of [...this.population.players.values()])
        this.players.send(player, content.world.startZone, undefined);
    } else {
      this.newContent = content;
      if (this.isAwake) this.takeNewContent();
    }
    this.advanceTo(this.kernel.now);
  }

  enter(character: Character, time: number): void {
    this.wake(time);
    this.players.enter(character);
    this.advanceTo(time);
  }

  /** Does nothing if the player is not here. */
  leave(name: string): void {
    const player = this.population.players.get(name);
    if (player) this.players.leave(player);
    this.advanceTo(this.kernel.now);
  }

  /** Runs a player's line, and whatever that sets off at once. */
  command(name: string, line: string): Outcome {
    const player = this.population.players.get(name);
    if (!player) return { ok: false, reason: "busy", message: "You are between zones." };
    const outcome = this.run(player, line);
    this.advanceTo(this.kernel.now);
    return outcome;
  }

  /** Takes a responder's answer. Like a command, it is an input that comes between ticks. */
  answer(question: Question, { answer, failure }: { answer?: string; failure?: string }): void {
    const what = `the responder "${question.responder}"`;
    if (failure !== undefined) this.kernel.events.emit("failed", question.npc, { what, message: failure });
    this.questions.settle(question, answer);
    this.advanceTo(this.kernel.now);
  }

  run(actor: Creature, line: string): Outcome {
    return interpret(actor, line, this);
  }

  /** An NPC or a player of this zone, for a game's own code. */
  actor(id: string): Actor | undefined {
    const creature = this.population.get(id);
    return creature && this.handleOf(creature);
  }

  handleOf(creature: Creature): Actor {
    return new Actor(creature, this, this.content);
  }

  valuesOf(trigger: string): readonly unknown[] {
    return [...this.scriptbook.triggers].find(([{ name }]) => name === trigger)?.[1] ?? [];
  }

  locate(where: string | readonly [number, number]): Destination {
    const [zoneName, place] = typeof where === "string" && where.includes("/") ? where.split("/") : [this.id, where];
    const zone = [...this.content.zones.values()].find(({ id }) => looseKey(id) === looseKey(zoneName!));
    const spot =
      typeof place === "string" ? zone?.places.get(looseKey(place))?.middle() : zone?.terrain.spotAt(...place!);
    if (!spot || !zone?.terrain.isOpen(spot.x, spot.y))
      throw new Error(`there is no open tile at "${where}" for ${this.id}`);
    return { zone: zone.id, spot };
  }

  send(player: Creature, { zone, spot }: Destination): void {
    this.players.send(player, zone, spot);
  }

  private takeNewContent(): void {
    const [before, after] = [{ ...this.content }, this.newContent];
    if (!after) return;
    this.newContent = undefined;
    Object.assign(this.content, after);
    Object.assign(this.rules, after.world.rules);
    reload(this, before, after, this.scripts);
    this.reloaded.emit();
  }
}
