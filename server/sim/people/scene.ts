import type { Day } from "../kernel/day.js";
import type { WorldMemory } from "../kernel/variables.js";
import type { Minds } from "../mind/minds.js";
import type { Surroundings } from "../mind/surroundings.js";
import type { Memoirs } from "../society/memoirs.js";

export interface PeopleScene extends Surroundings {
  readonly id: string;
  readonly day: Day;
  readonly minds: Minds;
  readonly memoirs: Memoirs;
  readonly memory: WorldMemory;
  /** For how long after someone is due through a door this zone waits for word that they were held up behind it. */
  readonly handoverMs: number;
}
