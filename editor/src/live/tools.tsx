import { useState } from "preact/hooks";
import { LIVE_LIMITS, type LiveWorld, type Point } from "../../../server/protocol/editor-live.js";
import { Icon } from "../controls/icon.js";
import { PickButton } from "../controls/picker.js";
import { Labelled, npcChoices, onSubmit } from "./parts.js";
import type { Watch } from "./use-watch.js";

export function ClockForm({ watch }: { watch: Watch }) {
  const [time, setTime] = useState("18:00");
  return (
    <form class="live-form" onSubmit={onSubmit(() => watch.setClock(time))}>
      <Labelled label="Skip to">
        <input required size={6} value={time} onInput={({ currentTarget }) => setTime(currentTarget.value)} />
      </Labelled>
      <button type="submit" title="Puts the whole world forward, for every player. It cannot be put back.">
        Set the clock
      </button>
      <span class="muted small">
        For every player.
        <br />
        It only goes forward.
      </span>
    </form>
  );
}

interface SpawnProps {
  watch: Watch;
  world: LiveWorld;
  at: Point;
  onMove(at: Point): void;
  onSpawn(id: string): void;
}

export function SpawnForm({ watch, world, at, onMove, onSpawn }: SpawnProps) {
  const [npc, setNpc] = useState<string>();
  async function spawn(): Promise<void> {
    const receipt = npc ? await watch.order({ do: "spawn", npc, at }) : undefined;
    if (receipt?.id) onSpawn(receipt.id);
  }
  const choices = () => npcChoices(world.npcs.filter(({ isPerson }) => !isPerson));
  return (
    <div class="live-form">
      <PickButton look="live-pick" title="Choose an NPC to spawn" choices={choices} onPick={setNpc}>
        {npc ?? "Choose an NPC"}
        <Icon name="find" />
      </PickButton>
      <form class="live-form" onSubmit={onSubmit(spawn)}>
        {["X", "Y"].map((axis, index) => (
          <Labelled key={axis} label={axis}>
            <input
              type="number"
              required
              min={0}
              value={Number.isNaN(at[index]) ? "" : at[index]}
              onInput={({ currentTarget: { valueAsNumber } }) =>
                onMove(index ? [at[0], valueAsNumber] : [valueAsNumber, at[1]])
              }
            />
          </Labelled>
        ))}
        <button type="submit" disabled={!npc} title={`It stays for ${LIVE_LIMITS.spawnSeconds / 60} minutes.`}>
          Spawn
        </button>
      </form>
    </div>
  );
}

export function Steering({ watch }: { watch: Watch }) {
  const [line, setLine] = useState("");
  async function send(): Promise<void> {
    setLine("");
    await watch.order({ do: "command", line });
  }
  return (
    <form class="live-steering" onSubmit={onSubmit(send)}>
      <div class="row">
        <input
          class="grow"
          aria-label="Command"
          required
          maxLength={LIVE_LIMITS.lineLength}
          placeholder="say Halt!, attack rat, help"
          value={line}
          onInput={({ currentTarget }) => setLine(currentTarget.value)}
        />
        <button type="submit" class="primary">
          Do it
        </button>
      </div>
      <p class="muted small">Click a tile to walk there. It has its mind back when you leave this screen.</p>
    </form>
  );
}
