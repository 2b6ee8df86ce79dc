import { onGameKey } from "../../keys.js";
import { isLying, type OpenMenu } from "../../session/npc-menu.js";
import { nearest, type Point } from "../geometry.js";
import type { Stage } from "../stage.js";
import type { Thing } from "./intent.js";

/** A pointer that is passing over, or about to click, has gone by then. */
const REST_MS = 450;
/** Time for the pointer to cross to the menu. */
const GRACE_MS = 350;

/** A fight and its loot should take one tap each. */
const isUrgent = (thing: Thing) =>
  thing.kind === "loot" ? thing.hasGoods : thing.kind === "foe" && !isLying(thing.state);

/** Opens the menu of a creature or a body for a resting mouse, a tap or a key, and closes it for anything else. */
export class MenuOpener {
  /** Only moving the mouse sets this, so nobody opens a menu by walking under it. */
  private rest?: { thing: Thing; since: number };
  private wantedAt = 0;

  constructor(
    private readonly stage: Stage,
    private readonly things: () => Thing[],
    playerTile: () => Point | undefined,
    signal: AbortSignal,
  ) {
    const { menu, targeting } = stage.session;
    onGameKey(({ code }) => {
      this.rest = undefined;
      if (/^(Key[WASDEFG]|Arrow)/.test(code)) menu.close();
      const from = playerTile();
      if (code !== "KeyM" || !from) return;
      const thing = things().find(({ id }) => id === targeting.id) ?? nearest(things(), from);
      if (!thing) stage.session.refuse("There is nobody near.");
      if (thing && menu.open?.by !== "key") this.open(thing, "key");
      else menu.close();
    }, signal);
    // Or the browser would turn the tap that opened the menu or a question into a click on its nearest button.
    const keepTap = (event: Event) => (menu.open || stage.session.question) && event.preventDefault();
    stage.scene.game.canvas.addEventListener("touchend", keepTap, { signal });
    signal.addEventListener("abort", () => menu.close());
  }

  moveOver(thing: Thing | undefined): void {
    if (thing !== this.rest?.thing) this.rest = thing && { thing, since: performance.now() };
  }

  /** Says whether the press was spent on opening a menu. A later tap is a plain click, but a player has only the menu. */
  press(thing: Thing | undefined, isTap: boolean): boolean {
    const { menu, targeting } = this.stage.session;
    const isPlayer = thing?.kind === "player";
    const opens = isPlayer || (isTap && thing !== undefined && thing.id !== menu.open?.id && !isUrgent(thing));
    this.rest = undefined;
    if (isPlayer) targeting.select(thing.id);
    if (opens) this.open(thing, "tap");
    else menu.close();
    return opens;
  }

  update(hovered: Thing | undefined): void {
    const { menu, game, self } = this.stage.session;
    const { open } = menu;
    const now = performance.now();
    if (open) {
      if (open.by !== "hover" || menu.isHeld || hovered?.id === open.id) this.wantedAt = now;
      if (now - this.wantedAt > GRACE_MS || !this.things().some(({ id }) => id === open.id)) menu.close();
    } else if (hovered && hovered === this.rest?.thing && now - this.rest.since > REST_MS) {
      if (!game.dialog && !self?.target) this.open(hovered, "hover");
    }
  }

  private open({ id, bounds }: Thing, by: OpenMenu["by"]): void {
    const { viewport, session } = this.stage;
    if (!bounds) return;
    const { x, y } = viewport.toScreen({ x: bounds.x, y: bounds.y + bounds.height / 2 });
    this.rest = undefined;
    this.wantedAt = performance.now();
    session.menu.show({ id, by, beside: { left: x, right: x + bounds.width * viewport.zoom, middle: y } });
  }
}
