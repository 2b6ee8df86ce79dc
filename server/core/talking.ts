import { type Outcome, refuse } from "../sim/core/events.js";
import { plainLine } from "../sim/core/text.js";
import { ABSENT, noNpc, type Runtime } from "./runtime.js";

/** What a player says and does. */
export interface Talking<Client> {
  /** Opens a dialog with the NPC of that id or name, if it is within reach. */
  talk(client: Client, npc: string): Outcome;
  /** `number` counts from 1. With the dialog's `turn`, an answer to an earlier line is refused. */
  choose(client: Client, number: number, turn?: number): Outcome;
  closeDialog(client: Client): Outcome;
  /** Runs a line as the player, such as `buy potion`, `say hello` or `take`. Commands that the game handles itself are refused. */
  command(client: Client, line: string): Outcome;
}

const WALKING = ["goto", "step", "enter", "approach", "follow", "escort"];

const isCount = (value: unknown) => Number.isSafeInteger(value) && (value as number) >= 0;

export function talking<Client>(runtime: Runtime<Client>): Talking<Client> {
  const { zone, host, options } = runtime;
  function command(client: Client, line: string): Outcome {
    if (!host.isClient(client)) return host.notClient;
    if (typeof line !== "string") return refuse("bad-arguments", 'A command is text, such as "talk guard".');
    const [word = ""] = zone.content.features.commandNamed(plainLine(line).split(" ", 1)[0]!)?.words ?? [];
    if (WALKING.includes(word) || (word === "attack" && options.health))
      return refuse("not-allowed", "That is done in another way in this game.");
    return runtime.change("a command", () => {
      const player = runtime.playerOf(client);
      return player ? zone.run(player, line) : ABSENT;
    });
  }
  return {
    command,
    talk: (client, npc) => (typeof npc === "string" ? command(client, `talk ${npc}`) : noNpc(npc)),
    choose(client, number, turn) {
      if (!isCount(number) || !isCount(turn ?? 0)) return refuse("bad-arguments", "A choice is a whole number.");
      return command(client, `choose ${number} ${turn ?? ""}`);
    },
    closeDialog: (client) => command(client, "bye"),
  };
}
