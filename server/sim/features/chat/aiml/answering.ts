import { quote, type Words, wordsOf } from "../../../core/text.js";
import type { InlineScript } from "../../../core/vocabulary.js";
import type { Knowledge } from "./knowledge.js";
import { graphOf } from "./lessons.js";
import { Budget, CHAT_LIMITS, LimitReached } from "./limits.js";
import { type Match, match, Part, type Query } from "./match.js";
import type { Draft } from "./memory.js";
import { Buttons } from "./memory.js";
import type { ChatHost, Scope, Turn } from "./scope.js";
import type { PhraseSet, SubstitutionName } from "./tables.js";
import { TAGS } from "./tags.js";
import type { Category, Template } from "./template.js";
import { sentencesOf, tidy } from "./text.js";

/** Before anything is said there is no that or topic, yet `*` must match them. Only a wildcard takes this word. */
const SILENCE: Words = { text: "", keys: [""], bounds: [0, 0] };

/** Builds one reply. It changes nothing outside itself. */
export class Answering implements Turn, Query {
  readonly budget = new Budget();
  readonly buttons = new Buttons();
  readonly heard: string[] = [];
  readonly used = new Set<Category>();
  /** The categories that are being run, the outermost first. */
  readonly running: Category[] = [];
  readonly queued: InlineScript[] = [];
  depth = 0;
  private sentence = "";
  private lastSaid: string;
  private that?: Words;

  constructor(
    readonly knowledge: Knowledge,
    readonly draft: Draft,
    readonly host: ChatHost,
    readonly request: string,
  ) {
    this.lastSaid = draft.memory.history[0]?.response ?? "";
  }

  respond(): string {
    let response = "";
    for (const sentence of sentencesOf(tidy(this.substitute("normal", this.request)))) {
      this.heard.push(sentence);
      const answer = this.answer(sentence);
      if (answer === "") continue;
      response += response ? ` ${answer}` : answer;
      if (response.length > CHAT_LIMITS.reply) throw new LimitReached(`it grew past ${CHAT_LIMITS.reply} characters`);
      this.lastSaid = this.buttons.removeFrom(answer);
      this.that = undefined;
    }
    return response;
  }

  answer(sentence: string): string {
    const { knowledge, draft, running } = this;
    if (running.length > CHAT_LIMITS.redirects) {
      throw new LimitReached(`<srai> went more than ${CHAT_LIMITS.redirects} deep`);
    }
    this.sentence = sentence;
    const { lessons } = draft;
    const isNew = lessons !== draft.memory.lessons;
    const learned = lessons.length > 0 ? match(graphOf(lessons, knowledge, this.budget, isNew), this) : undefined;
    const found = learned ?? match(knowledge.graph, this);
    if (!found) return "";
    const category = learned ? lessons[found.category]! : knowledge.categories.get(found.category);
    this.used.add(category);
    running.push(category);
    const text = new Use(this, category, found).text(category.template);
    running.pop();
    return text;
  }

  words(part: number): Words {
    if (part === Part.input) return this.wordsOf(this.sentence);
    if (part === Part.that) this.that ??= this.wordsOf(sentencesOf(this.substitute("normal", this.lastSaid)).at(-1));
    const words = part === Part.that ? this.that! : this.wordsOf(this.knowledge.tables.likeInput(this.topic));
    return words.keys.length > 0 ? words : SILENCE;
  }

  set(name: string): PhraseSet | undefined {
    return this.knowledge.tables.sets.get(name);
  }

  property(name: string): string | undefined {
    const key = name.toLowerCase();
    return this.host.property(key) ?? this.knowledge.tables.properties.get(key);
  }

  propertyKeys(name: string): readonly string[] {
    return this.wordsOf(this.property(name)).keys;
  }

  substitute(name: SubstitutionName, text: string): string {
    this.budget.spend(text.length >> 1);
    return this.budget.read(this.knowledge.tables.substitute(name, text));
  }

  queue(index: number): void {
    const clause = this.knowledge.clauses[index];
    if (clause && this.queued.push(clause) > CHAT_LIMITS.actions) {
      throw new LimitReached(`it ran <do> more than ${CHAT_LIMITS.actions} times`);
    }
  }

  private get topic(): string {
    return this.draft.topic || (this.knowledge.tables.defaults.get("topic") ?? "");
  }

  private wordsOf(text = ""): Words {
    const words = wordsOf(this.budget.read(text));
    this.budget.spend(words.keys.length);
    return words;
  }
}

class Use implements Scope {
  readonly locals = new Map<string, string>();
  repeats = false;

  constructor(
    readonly turn: Answering,
    readonly category: Category,
    private readonly found: Match,
  ) {}

  star(part: number, index: number): string {
    const stars = this.found.stars[part];
    if (stars?.[index - 1] === "") return this.turn.property("nullstar") ?? "";
    if (stars) return stars[index - 1] ?? "";
    const { that, topic } = this.category;
    if (part === Part.input || index !== 1 || that !== "*" || topic !== "*") return "";
    const words = this.turn.words(part);
    return quote(words, 0, words.keys.length);
  }

  render(template: Template = []): string {
    const { turn } = this;
    if (++turn.depth > CHAT_LIMITS.depth) throw new LimitReached(`its tags went more than ${CHAT_LIMITS.depth} deep`);
    let text = "";
    for (const node of template) {
      turn.budget.spend(1);
      text += typeof node === "string" ? node : TAGS[node.tag](node, this);
    }
    turn.depth--;
    return turn.budget.read(text);
  }

  text(template: Template | undefined): string {
    return tidy(this.render(template));
  }
}
