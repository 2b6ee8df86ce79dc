import type { Spot } from "../space/geometry.js";
import type { Act } from "./words.js";

/** Shows a line to the players who pass `hears`. */
export function narrate({ stage, owner }: Act, text: string, hears: (player: Spot) => boolean): void {
  const heardBy = [...stage.population.players.values()].filter(hears).map(({ id }) => id);
  stage.kernel.events.emit("echoed", owner, { text, heardBy });
}

/** Those in the owner's room, or near enough to notice it. */
export const isInEarshot =
  ({ stage: { whereabouts }, owner }: Act) =>
  (player: Spot) =>
    whereabouts.surrounds(owner, player) || (!owner.room && whereabouts.notices(player, owner.spot));

/** Who speaks for `say` and `emote`. A thing that is not a creature has no body to do it with. */
export const speakerOf = ({ performer, owner }: Act) => performer ?? (owner.item ? undefined : owner.creature);
