import Phaser from "phaser";
import type { Scenery } from "../protocol.js";
import type { Session } from "../session/session.js";
import { Sheets } from "./sheets.js";
import { loadPainter } from "./terrain/load-painter.js";
import { ZoneView } from "./zone-view.js";

/** Shows whichever zone the player is in. */
class WorldScene extends Phaser.Scene {
  private sheets!: Sheets;
  private scenery?: Scenery;
  private zone?: string;
  private view?: ZoneView;

  constructor(private readonly session: Session) {
    super();
  }

  create(): void {
    this.sheets = new Sheets(this.textures);
    // Phaser's test for this mode may not have finished when it starts, and night would then be opaque.
    if (this.renderer instanceof Phaser.Renderer.Canvas.CanvasRenderer)
      this.renderer.blendModes[Phaser.BlendModes.MULTIPLY] = "multiply";
  }

  override update(_time: number, frameMs: number): void {
    if (this.session.scenery !== this.scenery) void this.change(this.session.scenery);
    this.view?.update(frameMs);
  }

  private async change(scenery: Scenery | undefined): Promise<void> {
    this.scenery = scenery;
    const { zone } = this.session.game.room.state;
    // A zone that is only redrawn stays on the screen until its new tiles are ready.
    if (!scenery || zone !== this.zone) this.clear();
    const painter = scenery && (await loadPainter(scenery));
    if (!painter || scenery !== this.scenery) return;
    if (!this.view) this.cameras.main.fadeIn(400, 31, 26, 43);
    this.clear();
    this.sheets.dropStale();
    this.zone = zone;
    this.view = new ZoneView(this, this.session, this.sheets, scenery, painter);
  }

  private clear(): void {
    this.view?.destroy();
    this.view = undefined;
  }
}

/** Without a graphics card, WebGL is emulated and far slower than a plain canvas. */
function hasFastWebGl(): boolean {
  const context = document.createElement("canvas").getContext("webgl", { failIfMajorPerformanceCaveat: true });
  const names = context?.getExtension("WEBGL_debug_renderer_info");
  const driver: string = names ? context?.getParameter(names.UNMASKED_RENDERER_WEBGL) : "";
  return context !== null && !/swiftshader|llvmpipe/i.test(driver);
}

export const startWorld = (parent: HTMLElement, session: Session) =>
  new Phaser.Game({
    type: hasFastWebGl() ? Phaser.WEBGL : Phaser.CANVAS,
    parent,
    scene: new WorldScene(session),
    scale: { mode: Phaser.Scale.RESIZE },
    render: { pixelArt: true, roundPixels: false },
    // Or fades and sparks would play in slow motion on a slow machine.
    fps: { smoothStep: false },
    backgroundColor: "#1f1a2b",
    // Input comes from the page's own events, which the panels share.
    input: { keyboard: false, mouse: false, touch: false },
    audio: { noAudio: true },
    banner: false,
  });
