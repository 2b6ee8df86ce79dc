// Everyone with an `appetite` grows hungry. Players type `eat`, and NPCs walk to the place `trough` to do so.
import {
  type Creature,
  defineBehaviour,
  defineCommand,
  defineCondition,
  defineFeature,
  goNear,
  inTurn,
  pause,
  perform,
  refuse,
  type Zone,
  z,
} from "populace";

declare module "populace" {
  interface CustomKeys {
    appetite?: number;
  }
  interface CustomEvents {
    ate: { hunger: number };
  }
}

const HUNGRY = 50;

// A player's variables are saved with them, and scripts can read this one as `player.hunger`.
const hungerOf = (creature: Creature, zone: Zone) => Number(zone.getVariable(creature, "hunger") ?? 0);

const hungry = defineCondition({
  name: "hungry",
  args: z.boolean(),
  sentence: "Whether they are hungry is {value}.",
  isAboutSomeone: true,
  test: (wanted, { subject, stage }) => wanted === hungerOf(subject, stage) >= HUNGRY,
});

const eat = defineCommand({
  name: "eat",
  run(creature, _text, zone) {
    const hunger = hungerOf(creature, zone);
    if (hunger < HUNGRY) return refuse("not-wanted", "You are not hungry.");
    zone.setVariable(creature, "hunger", 0);
    return zone.emit("ate", creature, { hunger });
  },
});

const feed = defineBehaviour({
  name: "feed",
  key: "appetite",
  when: (npc, zone) => hungerOf(npc, zone) >= HUNGRY,
  // From 25 to 30: more than wandering or a routine, and less than a fight.
  score: (npc, zone) => 20 + hungerOf(npc, zone) / 10,
  start: () => inTurn(goNear("trough"), pause(3), perform("eat")),
});

const appetite = z.number().positive().max(100).optional().describe("How much hungrier it grows each minute.");

export const hunger = defineFeature({
  name: "hunger",
  keys: { npc: { appetite }, player: { appetite } },
  events: { ate: { audience: "onlookers", durable: true } },
  words: [hungry],
  commands: [eat],
  behaviours: [feed],
  install(zone) {
    zone.every(60, () => {
      const { npcs, players } = zone.population;
      for (const creature of [...npcs.values(), ...players.values()]) {
        const { appetite } = creature.traits;
        if (appetite) zone.setVariable(creature, "hunger", Math.min(100, hungerOf(creature, zone) + appetite));
      }
    });
  },
});
