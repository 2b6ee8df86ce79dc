import { type AbilityState, type Game, type NpcState, type PlayerState, positionAt, stanceOf } from "../protocol.js";
import { addressOf, isNpcId } from "./narrate.js";

const CYCLE_TILES = 10;

/** What targeting needs of the session. */
interface Outlook {
  game: Game;
  selfId: string;
  self: NpcState | PlayerState | undefined;
  creature(id: string): NpcState | PlayerState | undefined;
  refuse(text: string): void;
}

/** Whom the target frame shows and abilities go to. Selecting is the client's own affair, and starts no fight. */
export class Targeting {
  private selected?: string;
  /** Those already offered in this turn of the cycle. Creatures move, so their order alone would skip some. */
  private readonly offered = new Set<string>();

  constructor(
    private readonly session: Outlook,
    private readonly onChange: () => void,
  ) {}

  /** The selected creature, or else the one that the player is fighting. */
  get id(): string | undefined {
    return this.selected ?? this.session.self?.target;
  }

  select(id: string | undefined): void {
    this.selected = id;
    if (!id) this.offered.clear();
    this.onChange();
  }

  /** A selection ends when its creature dies or goes out of sight. */
  dropIfGone(): void {
    const { session, selected } = this;
    if (selected && (!session.creature(selected) || selected === session.selfId)) this.select(undefined);
  }

  cycle(): void {
    const candidates = this.candidates();
    if (candidates.length === 0) this.session.refuse("There is nobody near enough to select.");
    if (this.id) this.offered.add(this.id);
    if (candidates.every((id) => this.offered.has(id))) this.offered.clear();
    this.select(candidates.find((id) => !this.offered.has(id)));
  }

  /** A heal must not go to the monster in the frame: with no target named, it goes to its user. */
  commandFor(abilityId: string, { target }: AbilityState): string {
    const { id, session } = this;
    const isFriend = id && isNpcId(id) === isNpcId(session.selfId) && id !== session.self?.target;
    return id && (target === "enemy" || (target === "ally" && isFriend))
      ? `use ${abilityId} ${addressOf(id)}`
      : `use ${abilityId}`;
  }

  /** Nearest first, but players and friendly NPCs come after all others. */
  private candidates(): string[] {
    const { self, selfId, game } = this.session;
    if (!self) return [];
    const here = positionAt(self, game.now());
    return [...game.room.state.npcs.entries(), ...game.room.state.players.entries()]
      .map(([id, creature]) => {
        const { x, y } = positionAt(creature, game.now());
        const isPeaceful = !isNpcId(id) || stanceOf(id, creature, game.journal) === "friend";
        return { id, rank: isPeaceful ? 1 : 0, tiles: Math.hypot(x - here.x, y - here.y) };
      })
      .filter(({ id, tiles }) => id !== selfId && id !== game.id && tiles <= CYCLE_TILES)
      .sort((one, other) => one.rank - other.rank || one.tiles - other.tiles)
      .map(({ id }) => id);
  }
}
