import { z } from "zod";
import type { Creature, Handle } from "./body/creature.js";
import type { Attribute } from "./body/modifiers.js";
import { boonSchema } from "./combat/effects/lasting.js";
import type { Scene } from "./commands/command.js";
import { npcSchema } from "./content.js";
import type { Coin } from "./items/bag.js";
import { type CoinEntry, coinEntriesOf, entriesOf, type LootEntry, sharesOf } from "./items/loot-table.js";
import type { Drops } from "./items/looting.js";
import type { Outcome } from "./kernel/outcome.js";
import { term } from "./kernel/vocabulary.js";
import {
  compileCondition,
  compileDecision,
  compileScore,
  decisionSchema,
  scoreSchema,
  whenSchema,
  withDecisions,
} from "./mind/custom-decision.js";
import type { Decision, Mind } from "./mind/mind.js";
import type { Verdict } from "./mind/verdicts.js";

declare module "./body/creature.js" {
  interface Handle extends Actor {}
}

const CHANGEABLE = [
  ...["name", "short", "long", "id", "level", "gender", "race", "class", "attributes", "skills"],
  ...[
    "resistances",
    "weaknesses",
    "tags",
    "pack",
    "faction",
    "damage",
    "weaponName",
    "weaponType",
    "toughness",
    "experience",
  ],
  ...["greeting", "isAggressive", "aggroRange", "leash", "patience", "keepRange", "fleeAt"],
] as const;

export type Changes = Partial<Pick<z.input<typeof npcSchema>, (typeof CHANGEABLE)[number]>>;

function checked<Schema extends z.ZodType>(schema: Schema, value: unknown, what: string): z.output<Schema> {
  const result = schema.safeParse(value);
  if (!result.success) throw new Error(`${what}: ${z.prettifyError(result.error)}`);
  return result.data;
}

/** An NPC or a player, as a game's own code sees and steers it. What it is given is checked, and a mistake throws. */
export class Actor {
  constructor(
    private readonly creature: Creature,
    private readonly scene: Scene,
    private readonly drops: Drops,
  ) {}

  get id(): string {
    return this.creature.id;
  }

  get name(): string {
    return this.creature.name;
  }

  get isPlayer(): boolean {
    return this.creature.isPlayer;
  }

  get level(): number {
    return this.creature.level;
  }

  /** Its keys, with those of its types. `data` is among them. */
  get traits(): Readonly<Creature["traits"]> {
    return this.creature.traits;
  }

  get position(): { x: number; y: number } {
    return { x: this.creature.x, y: this.creature.y };
  }

  /** Each from 0 to 100. */
  get vitals(): { hp: number; sp: number; mp: number } {
    const { health, sheet } = this.creature;
    const { now } = this.scene.kernel;
    return { hp: health.at(now), sp: sheet.sp.at(now), mp: sheet.mp.at(now) };
  }

  get target(): Handle | undefined {
    const target = this.scene.fights.targetOf(this.creature);
    return target && this.scene.handleOf(target);
  }

  get enemies(): Handle[] {
    return this.scene.fights.enemiesOf(this.creature).map((enemy) => this.scene.handleOf(enemy));
  }

  skill(name: string): number {
    return this.scene.stats.skill(this.creature, term.parse(name));
  }

  attribute(name: Attribute): number {
    return this.scene.stats.attribute(this.creature, name);
  }

  /** A whole number below `limit`, from the zone's seed, so that a replay comes out the same. */
  random(limit: number): number {
    return this.scene.kernel.random.below(limit);
  }

  /** Runs any line that a player could type. */
  command(line: string): Outcome {
    return this.scene.run(this.creature, line);
  }

  /** Changes keys of this creature alone. Skills follow the level unless they are set, so the order never matters. */
  set(changes: Changes): void {
    const entries = Object.entries(changes).map(([name, value]) => {
      const key = checked(z.enum(CHANGEABLE), name, `"${name}" cannot be set`);
      return [key, checked(npcSchema.shape[key], value, key)];
    });
    this.scene.population.alter(this.creature, Object.fromEntries(entries));
  }

  addBoon(boon: z.input<typeof boonSchema> & { name: string }, curse = false): void {
    const { name, seconds, ...modifiers } = checked(boonSchema.required({ name: true }), boon, "a boon");
    this.scene.boons.grant(this.creature, { name, seconds, curse, modifiers });
  }

  /** `name` is an ability's id, or a word of the game's own. */
  startCooldown(name: string, seconds: number): void {
    this.creature.sheet.cooldowns.set(name, this.scene.kernel.now + seconds * 1000);
  }

  isReady(name: string): boolean {
    return (this.creature.sheet.cooldowns.get(name) ?? 0) <= this.scene.kernel.now;
  }

  /** Reading it gives a copy. */
  get lootTable(): LootEntry[] {
    return entriesOf(this.creature.traits);
  }

  set lootTable(entries: LootEntry[]) {
    const loot = checked(npcSchema.shape.loot, entries, "loot");
    for (const [source] of entries) {
      for (const [id] of typeof source === "function" ? [] : sharesOf(source)) {
        if (!this.drops.items.has(id) && !this.drops.tables.has(id))
          throw new Error(`there is no item or table "${id}"`);
      }
    }
    this.scene.population.alter(this.creature, { loot });
  }

  addLoot(source: LootEntry[0], chance = 100): void {
    this.lootTable = [...this.lootTable, [source, chance]];
  }

  /** Reading it gives a copy. */
  get coinTable(): CoinEntry[] {
    return coinEntriesOf(this.creature.traits);
  }

  set coinTable(entries: CoinEntry[]) {
    this.scene.population.alter(this.creature, { coins: checked(npcSchema.shape.coins, entries, "coins") });
  }

  addCoin(coin: Coin, count: number, chance = 100): void {
    this.coinTable = [...this.coinTable, [coin, count, chance]];
  }

  /** It replaces any decision of the same name. */
  addDecision(decision: z.input<typeof decisionSchema>): void {
    const compiled = compileDecision(checked(decisionSchema, decision, "a decision"));
    this.decideAmong(withDecisions([compiled], this.mind.decisions));
  }

  removeDecision(name: string): void {
    const removed = this.decisionNamed(name);
    this.decideAmong(this.mind.decisions.filter((decision) => decision !== removed));
  }

  /** For a built-in decision, it is needed as well as what that decision cannot do without. */
  setCondition(name: string, when: z.input<typeof whenSchema>): void {
    this.revise(name, { when: compileCondition(name, checked(whenSchema, when, "a condition")) });
  }

  /** Adds or replaces one of a decision's scores. A built-in decision has one, named `base`. */
  setScore(name: string, label: string, score: z.input<typeof scoreSchema>): void {
    const compiled = compileScore(name, checked(scoreSchema, score, "a score"));
    this.revise(name, { scores: { ...this.decisionNamed(name).scores, [label]: compiled } });
  }

  /** What it is doing, as a name and as a sentence, and how each decision last scored. */
  why(): { decision: string | undefined; text: string; options: Verdict[] } {
    const { mind } = this;
    return { decision: mind.decision?.name, text: mind.justify(), options: mind.explain() };
  }

  private get mind(): Mind {
    const mind = this.scene.minds.of(this.creature);
    if (!mind) throw new Error(`${this.id} is not a living NPC`);
    return mind;
  }

  private decisionNamed(name: string): Decision {
    const { decisions } = this.mind;
    const found = decisions.find((decision) => decision.name === name);
    if (!found)
      throw new Error(`there is no decision "${name}". There are: ${decisions.map((it) => it.name).join(", ")}`);
    return found;
  }

  private revise(name: string, changes: Partial<Decision>): void {
    const old = this.decisionNamed(name);
    this.decideAmong(this.mind.decisions.map((it) => (it === old ? { ...old, ...changes, isCustom: true } : it)));
  }

  private decideAmong(decisions: readonly Decision[]): void {
    this.mind.decisions = decisions;
    this.mind.reconsider();
  }
}
