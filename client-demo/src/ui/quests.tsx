import { useRef } from "preact/hooks";
import type { JournalState, QuestState } from "../protocol.js";
import { ActionButton } from "./action-button.js";
import type { Run } from "./item-row.js";

const MOST_TRACKED = 3;

const underWay = ({ quests }: JournalState) => [...quests.entries()].filter(([, { task }]) => task);

const Task = ({ quest: { task, count = 0, needed = 1 } }: { quest: QuestState }) => (
  <p class="task">
    {task} {needed > 1 && <b>{`${count} / ${needed}`}</b>}
  </p>
);

function Entry({ quest, onAbandon }: { quest: QuestState; onAbandon(): void }) {
  const { name, description, reward } = quest;
  return (
    <li class="entry">
      <h3>
        {name}
        <ActionButton label={`Abandon ${name}`} onPress={onAbandon}>
          Abandon
        </ActionButton>
      </h3>
      {description && <p class="faint">{description}</p>}
      <Task quest={quest} />
      {reward && <small class="faint">Reward: {reward}</small>}
    </li>
  );
}

export function QuestPanel({ journal, run }: { journal: JournalState; run: Run }) {
  const open = underWay(journal);
  const done = [...journal.quests.entries()].filter(([, { task }]) => !task);
  return (
    <section class="quests">
      <h2>Quests</h2>
      {open.length === 0 && <p class="faint">Nothing to do. Talk to someone with a ! over their head.</p>}
      <ul>
        {open.map(([id, quest]) => (
          <Entry key={id} quest={quest} onAbandon={() => run(`abandon ${id}`)} />
        ))}
        {done.map(([id, { name }]) => (
          <li key={id} class="entry done">
            <h3>
              {name} <small>✓ done</small>
            </h3>
          </li>
        ))}
      </ul>
    </section>
  );
}

/** The task of the longest story, and then those that moved on last. A small screen has room for two. */
export function QuestTracker({ journal }: { journal: JournalState }) {
  const steps = underWay(journal).map(([id, quest]) => ({ quest, step: `${id} ${quest.task} ${quest.count}` }));
  const order = useRef<string[]>([]);
  order.current = [...new Set([...order.current, ...steps.map(({ step }) => step)])];
  steps.sort((one, other) => order.current.indexOf(other.step) - order.current.indexOf(one.step));
  const longest = Math.max(...steps.map(({ quest }) => quest.series ?? 1));
  const main = steps.findIndex(({ quest }) => quest.series === longest);
  if (main > 0) steps.unshift(...steps.splice(main, 1));
  const others = steps.slice(MOST_TRACKED).map(({ quest }) => quest.name);
  if (steps.length === 0) return null;
  return (
    <ul class="tracker" aria-label="Current tasks">
      {steps.slice(0, MOST_TRACKED).map(({ step, quest }) => (
        <li key={step}>
          <h3>{quest.name}</h3>
          <Task quest={quest} />
        </li>
      ))}
      {others.length > 0 && <li class="faint">Also: {others.join(", ")}</li>}
    </ul>
  );
}
