import type { ComponentChildren } from "preact";
import type { NpcState, PlayerState, SheetState } from "../protocol.js";
import { type Boon, boonsIn } from "../session/boons.js";
import { useCountdown } from "./hooks.js";
import { Meter } from "./meter.js";
import { Portrait } from "./portrait.js";

type Creature = NpcState | PlayerState;

const Frame = ({ creature, side, children }: { creature: Creature; side: string; children: ComponentChildren }) => (
  <section class={`vitals panel ${side}`}>
    <Portrait look={{ name: creature.name, sprite: creature.sprite }} />
    <div>
      <h2>
        <span>{creature.name}</span> <small>Level {creature.level}</small>
      </h2>
      <Meter kind="health" label="HP" value={creature.health} />
      {children}
    </div>
  </section>
);

const Chip = ({ name, curse, children }: Boon & { children?: ComponentChildren }) => (
  <li class={curse ? "curse" : "boon"}>
    {name} {children}
  </li>
);

function TimeLeft({ until, now }: { until: number; now(): number }) {
  const seconds = Math.ceil(useCountdown(until, now, 250) / 1000);
  return <b>{seconds < 100 ? `${seconds}s` : `${Math.round(seconds / 60)}m`}</b>;
}

export const OwnVitals = ({ creature, sheet, now }: { creature: Creature; sheet: SheetState; now(): number }) => (
  <Frame creature={creature} side="own">
    <Meter kind="spell" label="SP" value={sheet.sp} />
    <Meter kind="move" label="MP" value={sheet.mp} />
    {!sheet.possessing && <Meter kind="experience" label="XP" value={sheet.experience} most={sheet.needed} />}
    <ul class="boons">
      {[...sheet.boons.entries()].map(([name, { curse, until }]) => (
        <Chip key={name} name={name} curse={curse}>
          <TimeLeft until={until} now={now} />
        </Chip>
      ))}
    </ul>
  </Frame>
);

export const TargetFrame = ({ creature }: { creature: Creature }) => (
  <Frame creature={creature} side="opponent">
    <ul class="boons">
      {boonsIn(creature.effects).map((boon) => (
        <Chip key={boon.name} {...boon} />
      ))}
    </ul>
  </Frame>
);
