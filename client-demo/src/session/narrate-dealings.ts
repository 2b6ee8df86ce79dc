import type { ZoneEvent } from "../protocol.js";
import { type CoinValues, describePrice } from "./money.js";
import type { Line } from "./narrate.js";
import { bandLabel } from "./standing.js";

/** A quest's name may end its own sentence: "Whose bell?" */
const sentence = (text: string) => (/[.?!]$/.test(text) ? text : `${text}.`);

function judgement({ name, change, band, was }: ZoneEvent<"judged">): Line {
  if (change === 0) return { tone: "plain", text: `Your standing with ${name} is ${bandLabel(band)}.` };
  const shift = `Your standing with ${name} ${change > 0 ? "rises" : "falls"} by ${Math.abs(change)}`;
  return { tone: change > 0 ? "good" : "bad", text: band === was ? `${shift}.` : `${shift}, to ${bandLabel(band)}.` };
}

/** The log's line for the player's own standings, trades and quests. */
export function narrateDealings(event: ZoneEvent, coinValues: CoinValues | undefined): Line | undefined {
  switch (event.type) {
    case "judged":
      return judgement(event);
    case "bought":
      return { tone: "gain", text: `You buy ${event.name} for ${describePrice(event.price, coinValues)}.` };
    case "sold":
      return { tone: "gain", text: `You sell ${event.name} for ${describePrice(event.price, coinValues)}.` };
    case "paid":
      return { tone: "plain", text: `You pay ${describePrice(event.price, coinValues)}.` };
    case "accepted":
      return { tone: "quest", text: sentence(`New quest: ${event.name}`) };
    case "progressed": {
      // The count leaves out what the player already carries, so "0 of 3" may be untrue.
      const tally = event.needed > 1 && event.count > 0 ? ` (${event.count} of ${event.needed})` : "";
      return { tone: "quest", text: `${event.name}: ${event.task}${tally}` };
    }
    case "completed":
      return { tone: "quest", text: sentence(`Quest complete: ${event.name}`) };
    case "abandoned":
      return { tone: "plain", text: sentence(`Quest abandoned: ${event.name}`) };
    default:
      return undefined;
  }
}
