import { z } from "zod";
import type { Decision, Mind, Verdict } from "../core/behaviours/mind.js";
import type { Creature, Handle } from "../core/creatures/creature.js";
import type { Attribute } from "../core/creatures/modifiers.js";
import type { Schemas } from "../core/definitions.js";
import type { Outcome } from "../core/events.js";
import type { AllServices } from "../core/needs.js";
import { givenCode } from "../core/saving.js";
import { term } from "../core/vocabulary.js";
import { boonSchema } from "../features/abilities/effects.js";
import {
  compileCondition,
  compileDecision,
  compileScore,
  decisionSchema,
  scoreSchema,
  whenSchema,
  withDecisions,
} from "../features/decisions/decisions.js";
import type { Coin } from "../features/items/bag.js";
import { type CoinEntry, coinEntriesOf, entriesOf, type LootEntry, sharesOf } from "../features/loot/loot-table.js";
import type { Drops } from "../features/loot/looting.js";

declare module "../core/creatures/creature.js" {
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
  ...["round", "roundSpread", "windup", "range"],
] as const;

export type Changes = Partial<Pick<z.input<Schemas["npc"]>, (typeof CHANGEABLE)[number]>>;

export function checked<Schema extends z.ZodType>(schema: Schema, value: unknown, what: string): z.output<Schema> {
  const result = schema.safeParse(value);
  if (!result.success) throw new Error(`${what}: ${z.prettifyError(result.error)}`);
  return result.data;
}

/** An NPC or a player, as a game's own code sees and steers it. What it is given is checked, and a mistake throws. */
export class Actor {
  constructor(
    private readonly creature: Creature,
    private readonly zone: AllServices,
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
    if (!this.isPlayer) this.zone.space.lookAround(this.creature);
    return { x: this.creature.x, y: this.creature.y };
  }

  /** Each from 0 to 100. */
  get vitals(): { hp: number; sp: number; mp: number } {
    const { health, sheet } = this.creature;
    const { now } = this.zone.kernel;
    return { hp: health.at(now), sp: sheet.sp.at(now), mp: sheet.mp.at(now) };
  }

  get target(): Handle | undefined {
    const target = this.zone.fights.targetOf(this.creature);
    return target && this.zone.handleOf(target);
  }

  get enemies(): Handle[] {
    return this.zone.fights.enemiesOf(this.creature).map((enemy) => this.zone.handleOf(enemy));
  }

  skill(name: string): number {
    return this.zone.stats.skill(this.creature, term.parse(name));
  }

  attribute(name: Attribute): number {
    return this.zone.stats.attribute(this.creature, name);
  }

  /** A whole number below `limit`, from the zone's seed, so that a replay comes out the same. */
  random(limit: number): number {
    return this.zone.kernel.random.below(limit);
  }

  /** Runs any line that a player could type. */
  command(line: string): Outcome {
    return this.zone.run(this.creature, line);
  }

  /** Changes keys of this creature alone. Skills follow the level unless they are set, so the order never matters. */
  set(changes: Changes): void {
    const entries = Object.entries(changes).map(([name, value]) => {
      const key = checked(z.enum(CHANGEABLE), name, `"${name}" cannot be set`);
      return [key, checked(this.keys[key], value, key)];
    });
    this.zone.population.alter(this.creature, Object.fromEntries(entries));
    this.zone.spawner.noteChange(this.creature);
  }

  addBoon(boon: z.input<typeof boonSchema> & { name: string }, curse = false): void {
    const { name, seconds, ...modifiers } = checked(boonSchema.required({ name: true }), boon, "a boon");
    this.zone.boons.grant(this.creature, { name, seconds, curse, modifiers });
  }

  /** `name` is an ability's id, or a word of the game's own. */
  startCooldown(name: string, seconds: number): void {
    this.creature.sheet.cooldowns.set(name, this.zone.kernel.now + seconds * 1000);
  }

  isReady(name: string): boolean {
    return (this.creature.sheet.cooldowns.get(name) ?? 0) <= this.zone.kernel.now;
  }

  /** Reading it gives a copy. */
  get lootTable(): LootEntry[] {
    return entriesOf(this.creature.traits);
  }

  set lootTable(entries: LootEntry[]) {
    const loot = checked(this.keys.loot, entries, "loot");
    for (const [source] of entries) {
      for (const [id] of typeof source === "function" ? [] : sharesOf(source)) {
        if (!this.drops.items.has(id) && !this.drops.tables.has(id))
          throw new Error(`there is no item or table "${id}"`);
      }
    }
    const isNewCode = ([source]: LootEntry) =>
      typeof source === "function" && !this.lootTable.some(([old]) => old === source);
    if (this.creature.present && entries.some(isNewCode)) givenCode.add(this.creature);
    this.zone.population.alter(this.creature, { loot });
  }

  addLoot(source: LootEntry[0], chance = 100): void {
    this.lootTable = [...this.lootTable, [source, chance]];
  }

  /** Reading it gives a copy. */
  get coinTable(): CoinEntry[] {
    return coinEntriesOf(this.creature.traits);
  }

  set coinTable(entries: CoinEntry[]) {
    this.zone.population.alter(this.creature, { coins: checked(this.keys.coins, entries, "coins") });
  }

  addCoin(coin: Coin, count: number, chance = 100): void {
    this.coinTable = [...this.coinTable, [coin, count, chance]];
  }

  /** It replaces any decision of the same name. */
  addDecision(decision: z.input<typeof decisionSchema>): void {
    const compiled = compileDecision(checked(decisionSchema, decision, "a decision"), this.zone.content);
    this.decideAmong(withDecisions([compiled], this.mind.decisions));
  }

  removeDecision(name: string): void {
    const removed = this.decisionNamed(name);
    this.decideAmong(this.mind.decisions.filter((decision) => decision !== removed));
  }

  /** For a built-in decision, it is needed as well as what that decision cannot do without. */
  setCondition(name: string, when: z.input<typeof whenSchema>): void {
    this.revise(name, { when: compileCondition(name, checked(whenSchema, when, "a condition"), this.zone.content) });
  }

  /** Adds or replaces one of a decision's scores. A built-in decision has one, named `base`. */
  setScore(name: string, label: string, score: z.input<typeof scoreSchema>): void {
    const compiled = compileScore(name, checked(scoreSchema, score, "a score"), this.zone.content);
    this.revise(name, { scores: { ...this.decisionNamed(name).scores, [label]: compiled } });
  }

  /** What it is doing, as a name and as a sentence, and how each decision last scored. */
  why(): { decision: string | undefined; text: string; options: Verdict[] } {
    const { mind } = this;
    const text = mind.justify() + this.zone.rounds.describe(this.creature);
    return { decision: mind.decision?.name, text, options: mind.explain() };
  }

  private get keys() {
    return this.zone.content.features.schemas.npc.shape;
  }

  private get mind(): Mind {
    const mind = this.zone.minds.of(this.creature);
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
    if (this.creature.present) givenCode.add(this.creature);
    this.mind.decisions = decisions;
    this.mind.reconsider();
  }
}
