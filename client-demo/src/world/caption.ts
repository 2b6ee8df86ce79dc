import type { Size } from "./geometry.js";
import { addElement } from "./overlay.js";

const sizes = new WeakMap<Element, Size>();
// Asking an element for its size would make the browser lay out the page in the middle of a frame.
const measurer = new ResizeObserver((entries) => {
  for (const { target, borderBoxSize } of entries) {
    const { inlineSize, blockSize } = borderBoxSize[0]!;
    sizes.set(target, { width: Math.ceil(inlineSize), height: Math.ceil(blockSize) });
  }
});

/** A box over a pin, which is unseen until it is given a place. */
export class Caption {
  readonly element: HTMLElement;
  private placed?: string;

  constructor(pin: HTMLElement, className: string, text = "") {
    this.element = addElement(pin, `caption ${className}`, text);
    measurer.observe(this.element);
  }

  /** In the screen's pixels. Absent until the browser has laid it out. */
  get size(): Size | undefined {
    return sizes.get(this.element);
  }

  /** With no `raise`, it is hidden. */
  place(raise: number | undefined, shift = 0): void {
    const placed = raise === undefined ? undefined : `--raise: ${raise}px; --shift: ${shift}px`;
    if (placed === this.placed) return;
    this.placed = placed;
    this.element.classList.toggle("placed", placed !== undefined);
    if (placed) this.element.style.cssText = placed;
  }

  destroy(): void {
    measurer.unobserve(this.element);
    this.element.remove();
  }
}
