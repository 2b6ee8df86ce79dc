import type { Clause } from "../../kernel/clause.js";
import type { Random } from "../../kernel/random.js";

/** The game, as one reply sees it. */
export interface ChatHost {
  readonly random: Random;
  /** For `<id/>`. */
  readonly id: string;
  /** For `<date>`, in milliseconds since 1970. */
  date(): number;
  /** For `<bot>`. Asked before the brain's own properties. */
  property(name: string): string | undefined;
  /** For names with a dot, such as "player.visits". Asked before the player's own variables. */
  read(name: string): string | undefined;
  allows(clause: Clause): boolean;
  /** Called only once the reply is complete. */
  perform(clause: Clause): void;
}
