import type { Point } from "./geometry.js";
import type { Viewport } from "./viewport.js";

export function addElement(parent: HTMLElement, className: string, text = ""): HTMLElement {
  const element = parent.appendChild(document.createElement("div"));
  element.className = className;
  element.textContent = text;
  return element;
}

/** An element that stays over a point of the map. */
export interface Pin {
  element: HTMLElement;
  /** In the map's pixels. */
  at: Point;
}

/** Text over the world is HTML, which is crisp at any zoom and in any script. */
export class Overlay {
  private readonly root: HTMLElement;
  /** Each pin's last transform: the page is touched only when that changes. */
  private readonly pins = new Map<Pin, string>();

  constructor(
    parent: HTMLElement,
    private readonly viewport: Viewport,
  ) {
    this.root = addElement(parent, "overlay");
  }

  /** The pin lasts until its element is removed. */
  pin(className: string, at: Point): Pin {
    const pin = { element: addElement(this.root, `pin ${className}`), at };
    this.pins.set(pin, "");
    return pin;
  }

  /** Text that drifts up and fades. */
  float(className: string, text: string, at: Point, delayMs = 0, color = ""): void {
    if (document.hidden) return;
    const { element } = this.pin("floating", at);
    Object.assign(addElement(element, `floater ${className}`, text).style, { animationDelay: `${delayMs}ms`, color });
    element.addEventListener("animationend", () => element.remove());
  }

  update(): void {
    for (const [pin, last] of this.pins) {
      const { x, y } = this.viewport.toScreen(pin.at);
      const transform = `translate(${x}px, ${y}px)`;
      if (!pin.element.isConnected) {
        this.pins.delete(pin);
      } else if (transform !== last) {
        pin.element.style.transform = transform;
        this.pins.set(pin, transform);
      }
    }
  }

  destroy(): void {
    this.root.remove();
  }
}
