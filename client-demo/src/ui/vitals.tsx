import type { NpcState, PlayerState } from "../protocol.js";
import { Portrait } from "./portrait.js";

export const Vitals = ({ creature, side }: { creature: NpcState | PlayerState; side: "own" | "opponent" }) => (
  <section class={`vitals panel ${side}`}>
    <Portrait look={{ name: creature.name, sprite: creature.sprite }} />
    <div>
      <h2>
        <span>{creature.name}</span> <small>Level {creature.level}</small>
      </h2>
      <div class="meter">
        <div class="level" style={{ width: `${creature.health}%` }} />
        <span>{creature.health} / 100</span>
      </div>
    </div>
  </section>
);
