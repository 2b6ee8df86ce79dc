import { useEffect, useState } from "preact/hooks";
import {
  type Bout,
  type Contender,
  type FightBatch,
  LIVE_LIMITS,
  type LiveWorld,
  type Matchup,
} from "../../../server/protocol/editor-live.js";
import { messageOf, post } from "../api.js";
import { Failure } from "../controls/failure.js";
import { Icon } from "../controls/icon.js";
import { NumberInput, type Typed } from "../controls/number-input.js";
import { PickButton } from "../controls/picker.js";
import { useRemembered } from "../controls/use-remembered.js";
import { FightPlot } from "./fight-plot.js";
import { Labelled, npcChoices, onSubmit } from "./parts.js";

const PLAYER = { value: "", label: "A player", hint: "With starting equipment. Strikes, and uses no abilities." };

type Side = Omit<Contender, "level"> & { level?: Typed };

const nameOf = ({ npc, level }: Contender) => `${npc ?? "A player"}${level ? `, level ${level}` : ""}`;

/** The server gives the fights in batches. They begin again if a file is saved meanwhile. */
async function runFights(matchup: Matchup, signal: AbortSignal, show: (bouts: Bout[]) => void): Promise<void> {
  let bouts: Bout[] = [];
  let edition: string | undefined;
  while (bouts.length < LIVE_LIMITS.fights) {
    const batch = await post<FightBatch>("/live/fights", { ...matchup, from: bouts.length }, signal);
    bouts = bouts.length === 0 || batch.edition === edition ? [...bouts, ...batch.bouts] : [];
    edition = batch.edition;
    show(bouts);
  }
}

export function FightTrial({ world, npc }: { world: LiveWorld; npc?: string }) {
  const [sides, setSides] = useRemembered<Side[]>(`fighters of ${npc ?? "the world"}`, [{}, { npc }]);
  const [apart, setApart] = useRemembered<Typed>("tiles apart", 1);
  const [seed, setSeed] = useRemembered("fight seed", "1");
  const [trial, setTrial] = useState<{ matchup: Matchup; control: AbortController }>();
  const [bouts, setBouts] = useState<Bout[]>([]);
  const [isRunning, setRunning] = useState(false);
  const [problem, setProblem] = useState<string>();
  useEffect(() => () => trial?.control.abort(), [trial]);

  async function run(): Promise<void> {
    const [matchup, control] = [{ sides, seed, apart } as Matchup, new AbortController()];
    setTrial({ matchup, control });
    setBouts([]);
    setProblem(undefined);
    setRunning(true);
    await runFights(matchup, control.signal, setBouts).catch(
      (error) => control.signal.aborted || setProblem(messageOf(error)),
    );
    setRunning(false);
  }

  const change = (index: number, changes: Side) =>
    setSides(sides.map((side, at) => (at === index ? { ...side, ...changes } : side)));
  const hasNpc = sides.some((side) => side.npc !== undefined);
  const isReady = hasNpc && [apart, ...sides.map(({ level }) => level)].every((typed) => typeof typed !== "string");
  const choices = () => [PLAYER, ...npcChoices(world.npcs)];
  return (
    <section class="card trial" aria-label="Fights">
      <header>
        <h2>A thousand fights</h2>
        <p class="muted small">
          In an empty field, with abilities and scripts as they were last saved. The sides take turns to begin.
        </p>
      </header>
      <div class="fight-sides">
        {sides.map((side, index) => (
          <div key={index} class={`live-form side${index}`}>
            <PickButton
              look="live-pick grow"
              title={`Choose the ${index ? "second" : "first"} fighter`}
              choices={choices}
              onPick={(id) => change(index, { npc: id || undefined })}
            >
              {side.npc ?? (hasNpc || index === 0 ? PLAYER.label : "Choose an NPC")}
              <Icon name="find" />
            </PickButton>
            <Labelled label="Level">
              <NumberInput
                aria-label="Level"
                isOptional
                isWhole
                min={1}
                max={world.maxLevel}
                placeholder="own"
                value={side.level}
                onValue={(level) => change(index, { level })}
              />
            </Labelled>
          </div>
        ))}
      </div>
      <form class="live-form" onSubmit={onSubmit(() => (isRunning ? trial?.control.abort() : run()))}>
        <Labelled label="Tiles apart">
          <NumberInput
            aria-label="Tiles apart"
            isWhole
            min={1}
            max={LIVE_LIMITS.apart}
            value={apart}
            onValue={setApart}
          />
        </Labelled>
        <Labelled label="Seed">
          <input size={6} maxLength={100} value={seed} onInput={({ currentTarget }) => setSeed(currentTarget.value)} />
        </Labelled>
        <button type="submit" class="primary" disabled={!isReady && !isRunning}>
          {isRunning ? "Stop" : "Run the fights"}
        </button>
        <span class="muted small" role="status">
          {trial && `${bouts.length} of ${LIVE_LIMITS.fights} fights`}
        </span>
      </form>
      <Failure text={problem} />
      {trial && bouts.length > 0 ? (
        <FightPlot bouts={bouts} names={trial.matchup.sides.map(nameOf)} />
      ) : (
        <p class="empty">Choose two fighters, to see who wins and how long it takes.</p>
      )}
    </section>
  );
}
