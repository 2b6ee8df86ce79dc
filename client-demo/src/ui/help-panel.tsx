import type { Device } from "../session/lessons.js";
import { ActionButton } from "./action-button.js";

const TOUCHES = [
  ["Tap the ground", "Walk there. The map works too"],
  ["Tap someone", "See what you can do"],
  ["Tap a player", "Give, follow or look"],
  ["Tap loot", "Take it"],
  ["Tap the zone's name", "Hide or show the map"],
];

const CONTROLS = [
  ["Click", "Walk, talk, attack or take"],
  ["Click a player", "Give, follow or look"],
  ["Point", "See what you can do with someone"],
  ["Right click", "Attack instead of talking"],
  ["W A S D", "Walk (arrows too)"],
  ["E", "Talk or take, nearby"],
  ["F", "Attack, nearby"],
  ["G", "Take, nearby"],
  ["M", "See what you can do, nearby"],
  ["N", "Open the map"],
  ["Tab", "Select the next target or button"],
  ["1 – 9", "Use an ability, or answer"],
  ["Esc", "Close, or stop and let go"],
  ["Enter", "Chat"],
  ["/", "Type a command"],
];

const COMMANDS = [
  ["ask NPC TEXT", "Ask in your own words"],
  ["shop [NPC]", "See what is for sale"],
  ["buy ITEM [COUNT]", "Buy from the shop"],
  ["sell ITEM", "Sell to the shop"],
  ["quests", "List your quests"],
  ["abandon QUEST", "Give one up"],
  ["standing", "List who likes you"],
  ["follow NAME", "Keep up, through any door"],
  ["steal from NPC", "Pick a pocket"],
  ["give ITEM to NAME", "Hand it over"],
  ["accept", "Take a player's offer"],
  ["wanted", "See your crimes"],
  ["pay", "Pay a guard the fine"],
  ["knock out NPC", "Put them out for a while"],
  ["drag [NAME]", "Drag a body, or let go"],
  ["murder NPC", "Attack a peaceful NPC"],
  ["help", "List every command"],
];

const Table = ({ title, rows }: { title: string; rows: string[][] }) => (
  <>
    <h2>{title}</h2>
    <dl>
      {rows.map(([keys, effect]) => (
        <div key={keys} class="control">
          <dt>
            <kbd>{keys}</kbd>
          </dt>
          <dd>{effect}</dd>
        </div>
      ))}
    </dl>
  </>
);

export const HelpPanel = ({ device, onTeach }: { device: Device; onTeach(): void }) => (
  <section class="help">
    <Table title="Controls" rows={device === "touch" ? TOUCHES : CONTROLS} />
    <ActionButton label="Show the tips again" onPress={onTeach}>
      Show the tips again
    </ActionButton>
    <Table title="Commands" rows={COMMANDS.map(([usage, effect]) => [`/${usage}`, effect!])} />
  </section>
);
