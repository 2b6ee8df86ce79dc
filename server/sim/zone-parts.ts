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
import { Arrests } from "./crime/arrests.js";
import { Crimes } from "./crime/crimes.js";
import { Dragging } from "./crime/dragging.js";
import { Evidence } from "./crime/evidence.js";
import { Fines } from "./crime/fines.js";
import { Gossip } from "./crime/gossip.js";
import { Guards } from "./crime/guards.js";
import { Huddles } from "./crime/huddles.js";
import { Misdeeds } from "./crime/misdeeds.js";
import { spareTheInnocent } from "./crime/restraint.js";
import { SmallTalk } from "./crime/small-talk.js";
import { Witnesses } from "./crime/witnesses.js";
import { Bodies } from "./items/bodies.js";
import { Inventories } from "./items/inventories.js";
import { Looting } from "./items/looting.js";
import type { Day } from "./kernel/day.js";
import { Kernel } from "./kernel/kernel.js";
import type { Outcome } from "./kernel/outcome.js";
import { TICK_MS } from "./kernel/scheduler.js";
import { Signal } from "./kernel/signal.js";
import type { Variables } from "./kernel/variables.js";
import { looseKey } from "./kernel/vocabulary.js";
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
import { Players } from "./players.js";
import { Locator } from "./scripts/locator.js";
import { ScriptMemory } from "./scripts/memory.js";
import type { Scriptbook } from "./scripts/script.js";
import { Scripts } from "./scripts/scripts.js";
import type { Destination, Owner, Stage } from "./scripts/stage.js";
import { Charges } from "./society/charges.js";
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
import { Questions } from "./talk/questions.js";
import { Shops } from "./talk/shops.js";
import { CommonTopics } from "./talk/topics.js";

/** What the parts are made from. It is a class of its own so that each of them can be declared and made in one line. */
abstract class Groundwork {
  readonly kernel: Kernel;
  /** The zone's own copies, whose fields a reload replaces. Each part reads from them when it needs to. */
  protected readonly content: Definitions;
  protected readonly rules: WorldSettings["rules"];

  constructor(
    definitions: Definitions,
    readonly id: string,
    seed: string | number,
    protected readonly worldVariables: Variables,
    protected readonly itemsMade = new Map<string, number>(),
  ) {
    if (!definitions.zones.has(id))
      throw new Error(`There is no zone "${id}". The zones are: ${[...definitions.zones.keys()].join(", ")}.`);
    this.kernel = new Kernel(id, seed);
    this.content = { ...definitions };
    this.rules = { ...definitions.world.rules };
  }

  get definition(): ZoneDefinition {
    return this.content.zones.get(this.id)!;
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

  get scriptRules(): Stage["scriptRules"] {
    return this.rules;
  }

  get day(): Day {
    return this.content.world;
  }
}

/**
 * What a zone is made of, a folder at a time. A part listens to those above it from the moment that it is made, so their
 * order is the order in which they hear of things. One that is given `this` declares in an interface which parts it uses.
 */
export abstract class ZoneParts extends Groundwork implements Stage {
  readonly attempted = new Signal<Attempt>();
  readonly destroyed = new Signal<Owner>();
  readonly signalled: Stage["signalled"] = new Signal();
  /** A host whose zones are not all on one tick makes this longer. */
  handoverMs = TICK_MS;

  // space/: the map, and moving on it.
  readonly space = new Space<Creature>(this.kernel, this.definition.terrain);
  readonly walks = new Walks(this.space);
  readonly pursuits = new Pursuits(this.walks);

  // body/: who is here.
  readonly population = new Population(this.walks, this.content);
  readonly spawner = new Spawner(this.space, this.population, this.content, this.rules);
  readonly boons = new Boons(this.kernel, this.population);

  // items/: what is carried, and what lies on the ground.
  readonly inventories = new Inventories(this.kernel, this.population, this.content, this.rules, this.itemsMade);
  readonly bodies = new Bodies(this.kernel, this.definition.terrain, this.rules);
  private readonly looting = new Looting(
    this.kernel,
    this.content,
    this.inventories,
    this.bodies,
    (creature): Actor => this.handleOf(creature),
  );

  // combat/: who fights whom, and what comes of a blow.
  readonly stats = new Stats(this.inventories, this.rules);
  readonly fights = new Fights(this.kernel, this.population);
  readonly wounds = new Wounds(this.kernel, this.population, this.fights, this.stats);
  readonly advancement = new Advancement(this.kernel, this.population, this.stats, this.wounds, this.rules);
  readonly abilities: Abilities = new Abilities(this, this.content);
  readonly rounds: Rounds = new Rounds(this, new Tactics(this, this.abilities, this.content), this.rules);

  // society/: what NPCs think of players, and ask of them.
  readonly standings: Standings = new Standings(this, this.content, this.rules);
  readonly dues: Dues = new Dues(this);
  readonly memoirs: Memoirs = new Memoirs(this, this.content);
  readonly charges: Charges = new Charges(this);
  readonly gifts: Gifts = new Gifts(this, this.rules);
  readonly crimes: Crimes = new Crimes(this, this.content, this.rules);
  readonly quests: Quests = new Quests(this, this.content);

  // talk/: dialogs, and what can come up in one.
  readonly conversations: Conversations = new Conversations(this, this.rules);
  readonly dialogs: Dialogs = new Dialogs(this, this.content);
  readonly shops: Shops = new Shops(this, this.content, this.rules);
  readonly questTopic: QuestTopic = new QuestTopic(this, this.content);
  readonly questions: Questions = new Questions(this);
  readonly chats: Chats = new Chats(this, this.content);

  // mind/: what NPCs notice, and choose to do.
  readonly leashes: Leashes = new Leashes(this, (npc) => this.minds.roams(npc), this.rules);
  readonly minds: Minds = new Minds(this);
  readonly escorts: Escorts = new Escorts(this, this.rules);
  private readonly sight: Sight = new Sight(this, () => this.definition.tileWidth);
  protected readonly noticing: Noticing = new Noticing(this, this.rounds, this.sight);
  readonly sides: Sides = new Sides(this, this.sight, new Reactions(this, this.sight, this.content, this.rules));

  // people/: those who keep a routine across zones.
  readonly people: People = new People(this, this.content, this.worldVariables);
  readonly manners: Manners = new Manners(this, this.rules);

  // crime/: what is left of one, and who gets to know.
  readonly dragging: Dragging = new Dragging(this);
  private readonly evidence: Evidence = new Evidence(this, this.crimes, this.dragging);
  readonly misdeeds: Misdeeds = new Misdeeds(this, this.crimes, this.evidence, this.rules);
  readonly fines: Fines = new Fines(this, this.rules);
  private readonly arrests: Arrests = new Arrests(this, this.sight, this.rules);
  private readonly guards: Guards = new Guards(this, this.sight, this.arrests);
  protected readonly witnesses: Witnesses = new Witnesses(this, this.content, this.guards, this.sight, this.crimes);
  private readonly huddles: Huddles = new Huddles(this, this.content);
  private readonly gossip: Gossip = new Gossip(this, this.huddles, this.guards);
  protected readonly smallTalk: SmallTalk = new SmallTalk(this, this.huddles, this.gossip, this.rules);

  // commands/: what goes on after a command, and how players come and go.
  readonly errands = new Errands(this.population, this.minds);
  readonly possessions: Possessions = new Possessions(this);
  readonly doors = new Doors(this.walks, this.population);
  readonly shadowing: Shadowing = new Shadowing(this);
  readonly players = new Players(this.kernel, this.population, this.inventories, this.doors, this.content);

  // scripts/: the builder's triggers, conditions and actions.
  readonly memory = new ScriptMemory(this.worldVariables);
  readonly locator: Locator = new Locator(this, this);
  readonly scripts: Scripts = new Scripts(this, this.locator);
  readonly director: Director = this.scripts;

  /** Joins the parts that know nothing of each other. */
  constructor(...groundwork: ConstructorParameters<typeof Groundwork>) {
    super(...groundwork);
    const { kernel, looting, dialogs, scripts } = this;
    callAlliesToFights(this, this.content);
    spareTheInnocent(this);
    dialogs.topics.push(this.arrests, this.questTopic, this.shops, new CommonTopics(dialogs), this.gossip, this.chats);
    this.doors.use(this.definition.doors);
    this.wounds.died.on(({ victim, killer, hurtBy }) => {
      if (!victim.isPlayer) looting.layBody(victim, killer, new Set(hurtBy.keys()));
    });
    this.spawner.dismissing.on((npc) => looting.leaveWhatItPickedUp(npc));
    this.bodies.taken.on((receipt) => this.inventories.received.emit(receipt));
    this.population.created.on((npc) => {
      const { setup } = npc.traits;
      if (setup) kernel.guard(npc, "a setup hook", () => setup(this.handleOf(npc)));
    });
    this.memory.changed.on(({ holder, key }) => holder === "world" && this.hear(key));
    this.players.leaving.on((player) => scripts.finishFor(player));
    scripts.use(this.content.scripts);
  }

  abstract readonly isAwake: boolean;

  /** Whether a variable of the world bears on anyone here. */
  isConcernedBy(key: string): boolean {
    return this.people.isConcernedBy(key) || this.dues.isConcernedBy(key) || this.memoirs.isConcernedBy(key);
  }

  /** Call when a variable of the world has changed, here or anywhere. */
  hear(key: string): void {
    this.people.hear(key);
    this.dues.hear(key);
    this.memoirs.hear(key);
  }

  run(actor: Creature, line: string): Outcome {
    return interpret(actor, line, this);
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
}
