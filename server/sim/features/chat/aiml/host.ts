import type { InlineScript } from "../../../core/inline-script.js";
import type { Random } from "../../../core/random.js";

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
  allows(clause: InlineScript): boolean;
  /** Called only once the reply is complete. */
  perform(clause: InlineScript): void;
}
