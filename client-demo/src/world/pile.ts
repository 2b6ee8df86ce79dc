import type Phaser from "phaser";
import { BUILT_IN_TILE, coinUrl, iconUrl } from "../pictures.js";
import type { LootState } from "../protocol.js";
import { layDown } from "./figure.js";
import type { Area, Point } from "./geometry.js";
import type { Pin } from "./overlay.js";
import { DEPTH, type Stage } from "./stage.js";

const MOST_ICONS = 3;
const ICON_TILES = 2 / 3;
/** How far a dragged body lags behind its tile. */
const SLIDE_MS = 130;

/** A body, and the goods that bob over it until they are taken. */
export class Pile {
  readonly kind = "loot";
  readonly size = 1;
  readonly tile: Point;
  readonly bounds: Area;
  private readonly body: Phaser.GameObjects.Container;
  private readonly goods: Phaser.GameObjects.Container;
  private feet: Point = { x: 0, y: 0 };
  private sparkle?: Pin;
  private shownGoods = 0;

  constructor(
    private readonly stage: Stage,
    readonly id: string,
    private state: LootState,
  ) {
    const { width, height } = stage.viewport.tile;
    this.tile = { x: state.x, y: state.y };
    this.bounds = { x: 0, y: 0, width, height: height * 1.25 };
    this.body = stage.scene.add.container().setDepth(DEPTH.loot);
    this.goods = stage.scene.add.container();
    void this.layBody();
  }

  get footing(): Point {
    return this.tile;
  }

  get hasGoods(): boolean {
    return this.shownGoods > 0;
  }

  get name(): string {
    const { items, coins } = this.state;
    const names = [...items.values()].map(({ name }) => name);
    return [...names, ...[...coins.entries()].map(([coin, count]) => `${count} ${coin}`)].join(", ");
  }

  update(state: LootState, now: number, frameMs: number): void {
    this.state = state;
    this.slide(1 - Math.exp(-frameMs / SLIDE_MS));
    this.body.setVisible(!state.decayed);
    this.goods.y = this.feet.y - this.stage.viewport.tile.height * (0.55 + Math.sin(now / 260) * 0.06);
    if (state.items.size + state.coins.size !== this.shownGoods) void this.showGoods();
  }

  destroy(): void {
    this.body.destroy();
    this.goods.destroy();
    this.sparkle?.element.remove();
  }

  private slide(share: number): void {
    const { tile, state, bounds, goods } = this;
    const { width, height } = this.stage.viewport.tile;
    tile.x += (state.x - tile.x) * share;
    tile.y += (state.y - tile.y) * share;
    this.feet = this.stage.viewport.feetOf(tile);
    const { x, y } = this.feet;
    Object.assign(bounds, { x: tile.x * width, y: (tile.y - 0.25) * height });
    this.body.setPosition(x, y - height / 4);
    goods.x = x;
    if (goods.depth !== y - 1) goods.setDepth(y - 1);
    if (this.sparkle) this.sparkle.at = { x, y: bounds.y };
  }

  private async layBody(): Promise<void> {
    const { scene, sheets, viewport } = this.stage;
    const sheet = await sheets.creature(this.state);
    if (!this.body.active) return;
    const image = scene.add.image(0, 0, sheet.texture).setAlpha(0.75);
    layDown(image, sheet, sheet.scaleFor(viewport.tile.width));
    this.body.add(image);
  }

  private async showGoods(): Promise<void> {
    const { scene, sheets, viewport, overlay } = this.stage;
    const urls = [...[...this.state.items.values()].map(iconUrl), ...[...this.state.coins.keys()].map(coinUrl)];
    this.shownGoods = urls.length;
    this.sparkle?.element.remove();
    if (this.hasGoods) {
      this.sparkle = overlay.pin("sparkle", { x: this.feet.x, y: this.bounds.y });
      this.sparkle.element.dataset.id = this.id;
    }
    const textures = await Promise.all(urls.slice(0, MOST_ICONS).map((url) => sheets.icon(url)));
    if (!this.goods.active || urls.length !== this.shownGoods) return;
    this.goods.removeAll(true);
    const size = viewport.tile.width * ICON_TILES;
    for (const [index, texture] of textures.entries()) {
      if (!texture) continue;
      const image = scene.add.image((index - (textures.length - 1) / 2) * size * 0.6, 0, texture);
      this.goods.add(image.setScale(size / Math.max(image.width, image.height, BUILT_IN_TILE)));
    }
  }
}
