import { type Game, type NpcState, type PlayerState, positionAt } from "../protocol.js";

/** Worst first, each with what it means for the player. */
export const BANDS: Record<string, { label: string; meaning: string }> = {
  mostHated: { label: "most hated", meaning: "They attack on sight, call for help and chase far." },
  killOnSight: { label: "kill on sight", meaning: "They attack on sight." },
  hostile: { label: "hostile", meaning: "They warn you off, and then attack." },
  unfriendly: { label: "unfriendly", meaning: "They will not serve you." },
  distrustful: { label: "distrustful", meaning: "They serve you rudely, and charge more." },
  cordial: { label: "cordial", meaning: "They offer some quests, and fair prices." },
  friendly: { label: "friendly", meaning: "They offer their best quests, and good prices." },
  hero: { label: "hero", meaning: "They welcome you, with their best prices." },
};

export const bandLabel = (band: string) => BANDS[band]?.label ?? band;

/** Absent for a player, and for an NPC of no faction. */
export const bandOf = (game: Game, creature: NpcState | PlayerState): string | undefined =>
  "faction" in creature && creature.faction ? game.journal?.attitudes.get(creature.faction) : undefined;

/** Anything else is a beast, which is fair game and has no pockets. */
export const isPerson = ({ talks, faction }: NpcState) => Boolean(talks || faction);

/** How to win back whoever has just snubbed the player. A refusal names nobody, so that is the nearest who would. */
export function remedyNearby(game: Game): string | undefined {
  const { me, journal } = game;
  if (!me || !journal) return undefined;
  const here = positionAt(me, game.now());
  const snubbers = [...game.room.state.npcs.values()].flatMap((npc) => {
    const { x, y } = positionAt(npc, game.now());
    const remedy = journal.standings.get(npc.faction ?? "")?.remedy;
    return remedy ? { remedy, tiles: Math.hypot(x - here.x, y - here.y) } : [];
  });
  return snubbers.sort((one, other) => one.tiles - other.tiles)[0]?.remedy;
}
