import type { NpcState, PlayerState } from "../protocol.js";
import { stanceOf } from "../session/standing.js";
import { Actor } from "./actor.js";
import { distance } from "./geometry.js";
import type { Kind } from "./name-tag.js";
import type { Stage } from "./stage.js";
import { unstack } from "./unstack.js";

/** More names than this would hide the crowd and slow the page. */
const MOST_TAGS = 30;
/** Where tiles are smaller than this on the screen, there is room for the signs of only those nearby. */
const CRAMPED = { tilePixels: 24, signTiles: 4 };
const CHOOSE_TAGS_MS = 400;
const REMEMBER_GONE_MS = 2000;

/** Keeps one actor for each creature in the room's state. */
export class Crowd {
  readonly actors = new Map<string, Actor>();
  private readonly gone = new Map<string, Actor>();
  private tagged = new Set<Actor>();
  private tagsChosenAt = 0;

  constructor(private readonly stage: Stage) {}

  get me(): Actor | undefined {
    return this.actors.get(this.stage.session.selfId);
  }

  get onScreen(): Actor[] {
    return [...this.actors.values()].filter((actor) => actor.bounds);
  }

  /** The blow that kills is told after the state has lost the victim, so the lately gone are found too. */
  find(id: string): Actor | undefined {
    return this.actors.get(id) ?? this.gone.get(id);
  }

  move(now: number): void {
    const { session } = this.stage;
    const { selfId, game } = session;
    // An operator's own body goes along unseen with the NPC that they possess.
    const unseen = selfId === game.id ? undefined : game.id;
    const keep = (id: string, state: NpcState | PlayerState, usualKind: Kind) => {
      if (id === unseen) return;
      const kind = id === selfId ? "me" : usualKind;
      const known = this.actors.get(id);
      if (!known?.looksLike(state)) {
        known?.hide();
        this.actors.set(id, new Actor(this.stage, id, state, kind));
      }
      const actor = this.actors.get(id)!;
      actor.state = state;
      actor.kind = kind;
      actor.motion.update(state, now);
    };
    game.room.state.npcs.forEach((npc, id) => void keep(id, npc, stanceOf(game, npc)));
    game.room.state.players.forEach((player, id) => void keep(id, player, "player"));
    for (const [id, actor] of this.actors) {
      if (id !== unseen && session.creature(id)) continue;
      actor.hide();
      this.actors.delete(id);
      this.gone.set(id, actor);
      setTimeout(() => this.gone.delete(id), REMEMBER_GONE_MS);
    }
  }

  draw(now: number, hovered: unknown): void {
    for (const actor of this.actors.values()) {
      const other = this.actors.get(actor.state.target || (actor.partner ?? ""));
      if (other && !actor.motion.moving) actor.motion.turnTo(other.tile);
      actor.draw(now);
    }
    const { onScreen, me } = this;
    if (me && Math.abs(now - this.tagsChosenAt) > CHOOSE_TAGS_MS && onScreen.length > MOST_TAGS) {
      onScreen.sort((one, other) => distance(me.tile, one.tile) - distance(me.tile, other.tile));
      this.tagged = new Set(onScreen.slice(0, MOST_TAGS));
      this.tagsChosenAt = now;
    }
    const { zoom, tile } = this.stage.viewport;
    const signTiles = zoom * tile.width < CRAMPED.tilePixels ? CRAMPED.signTiles : Number.POSITIVE_INFINITY;
    for (const actor of onScreen) {
      const isTagged = onScreen.length <= MOST_TAGS || this.tagged.has(actor) || actor.isSpeaking || actor === hovered;
      actor.label(isTagged, !me || distance(me.tile, actor.tile) <= signTiles);
    }
    const tags = onScreen.flatMap(({ tag }) => tag ?? []);
    const raises = unstack(tags.map(({ at, size }) => ({ ...this.stage.viewport.toScreen(at), ...size })));
    for (const [index, tag] of tags.entries()) tag.raise(raises[index]!);
  }
}
