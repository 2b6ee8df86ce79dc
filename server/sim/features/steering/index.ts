import { event } from "../../core/events.js";
import { defineFeature } from "../../core/feature.js";
import { keep } from "../../core/saving.js";
import { Attention } from "./attention.js";
import { type MoveFailure, Orders, stay } from "./orders.js";
import { Pushes, pushed } from "./pushes.js";
import { Speeds } from "./speeds.js";

const declaration = {
  name: "steering",
  needs: ["movement"],
  isRequired: true,
  events: {
    /** `order` is the number that `moveTo` gave. Each order ends in one of these two. */
    arrived: event<{ order: number }>({ audience: "nobody", durable: false }),
    moveFailed: event<{ order: number; reason: MoveFailure }>({ audience: "nobody", durable: false }),
  },
} as const;

declare module "../../core/needs.js" {
  interface Features {
    steering: Declared<typeof declaration, { attention: Attention; orders: Orders; pushes: Pushes; speeds: Speeds }>;
  }
}

/** What a game's code has NPCs do: walk somewhere and stay there, be knocked back, and change speed. */
export const steeringFeature = defineFeature({
  ...declaration,
  behaviours: [pushed, stay],
  install(zone) {
    const attention = new Attention(zone);
    const orders = new Orders(zone.with({ attention }));
    const pushes = new Pushes(zone.with({ attention }));
    const speeds = new Speeds(zone.with({ attention, pushes }));
    const services = { attention, orders, pushes, speeds };
    return {
      ...services,
      ...keep({ attention, orders, pushes: pushes.paths, speeds: speeds.temporary }),
    };
  },
});
