import { useState } from "preact/hooks";
import { LIVE_LIMITS, type LiveWorld, type Point, type ZoneReport } from "../../../server/protocol/editor-live.js";
import { Icon } from "../controls/icon.js";
import { Modal } from "../controls/modal.js";
import { NumberInput, type Typed } from "../controls/number-input.js";
import { PickButton } from "../controls/picker.js";
import { useRemembered } from "../controls/use-remembered.js";
import { capitalised } from "../wording.js";
import { Labelled, npcChoices, onSubmit } from "./parts.js";
import type { Watch } from "./use-watch.js";

export function ClockForm({ watch }: { watch: Watch }) {
  const [time, setTime] = useRemembered("skip to", "18:00");
  /** The world as it was when the question was put. */
  const [seen, setSeen] = useState<ZoneReport>();
  const close = () => setSeen(undefined);
  function confirm(): void {
    close();
    void watch.setClock(time, seen!.now);
  }
  return (
    <>
      <form class="live-form" onSubmit={onSubmit(() => setSeen(watch.report))}>
        <Labelled label="Skip to">
          <input required size={6} value={time} onInput={({ currentTarget }) => setTime(currentTarget.value)} />
        </Labelled>
        <button type="submit" disabled={!watch.report}>
          Set the clock
        </button>
      </form>
      {seen && (
        <Modal title={`Skip to ${time}?`} onClose={close}>
          <p>
            It is {capitalised(seen.weekday)}, {seen.clock}. The whole world goes forward to the next {time}, for every
            player. It cannot be put back.
          </p>
          <div class="row modal-buttons">
            <button type="button" onClick={close}>
              Cancel
            </button>
            <button type="button" class="danger" onClick={confirm}>
              Skip forward
            </button>
          </div>
        </Modal>
      )}
    </>
  );
}

export type TypedPoint = Typed[];

export const tileOf = (at: TypedPoint) => (at.every((part) => typeof part === "number") ? (at as Point) : undefined);

interface SpawnProps {
  watch: Watch;
  world: LiveWorld;
  at: TypedPoint;
  onMove(at: TypedPoint): void;
  onSpawn(id: string): void;
}

export function SpawnForm({ watch, world, at, onMove, onSpawn }: SpawnProps) {
  const [chosen, setNpc] = useRemembered("NPC to spawn", "");
  const [npc, tile] = [world.npcs.find(({ id }) => id === chosen)?.id, tileOf(at)];
  async function spawn(): Promise<void> {
    const receipt = npc && tile ? await watch.order({ do: "spawn", npc, at: tile }) : undefined;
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
            <NumberInput
              aria-label={axis}
              isWhole
              min={0}
              value={at[index]}
              onValue={(next) => onMove(at.with(index, next))}
            />
          </Labelled>
        ))}
        <button type="submit" disabled={!npc || !tile} title={`It stays for ${LIVE_LIMITS.spawnSeconds / 60} minutes.`}>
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
