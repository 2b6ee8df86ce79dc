import type { Game } from "../protocol.js";
import { LESSONS, type Lesson, type LessonName } from "./lessons.js";
import { ifAllowed } from "./storage.js";

const KEY = "populace.learned";
const ALL = Object.entries(LESSONS) as [LessonName, Lesson][];

/** What this browser's player has yet to be taught. Whatever they do before they are told counts as learned. */
export class Tutorial {
  private learned = new Set(ifAllowed(() => localStorage.getItem(KEY)?.split(" ")));

  constructor(
    private readonly game: Game,
    private readonly onChange: () => void,
  ) {}

  get next(): LessonName | undefined {
    return ALL.find(([name, { fits }]) => !this.learned.has(name) && fits(this.game))?.[0];
  }

  /** Takes note of a command that the server has accepted. */
  observe(command: string): void {
    for (const [name, { shownBy }] of ALL) if (shownBy?.test(command)) this.learn(name);
  }

  learn(name: LessonName): void {
    if (!this.learned.has(name)) this.keep([...this.learned, name]);
  }

  skip = (): void => this.keep(Object.keys(LESSONS));

  restart = (): void => this.keep([]);

  private keep(names: string[]): void {
    this.learned = new Set(names);
    ifAllowed(() => localStorage.setItem(KEY, names.join(" ")));
    this.onChange();
  }
}
