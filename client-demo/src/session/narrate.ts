import type { ZoneEvent } from "../protocol.js";

export type Tone = "plain" | "speech" | "good" | "bad" | "gain" | "notice";

export interface Line {
  tone: Tone;
  text: string;
  speaker?: string;
}

export const isNpcId = (id: string) => id.includes("#");

export const describeGoods = (goods: { name: string } | { coin: string; count: number }) =>
  "coin" in goods ? `${goods.count} ${goods.coin}` : goods.name;

export const describeDamage = (damage: number) => String(Math.ceil(damage));

/** The log's line for an event, if it is worth one to the player `me`. */
export function narrate(event: ZoneEvent, me: string, nameOf: (id: string) => string): Line | undefined {
  // An NPC whose name is in lower case is a kind of thing: "the rat".
  const mention = (id: string, article = "the") =>
    isNpcId(id) && /^\p{Ll}/u.test(nameOf(id)) ? `${article} ${nameOf(id)}` : nameOf(id);
  const who = mention(event.who, "The");
  const isMine = event.who === me;
  const line = (tone: Tone, text: string) => ({ tone, text });
  switch (event.type) {
    case "said":
      return { tone: "speech", speaker: nameOf(event.who), text: event.text };
    case "told":
      return line("plain", event.text);
    case "refused":
      return line("notice", event.message);
    case "joined":
      return isMine ? undefined : line("plain", `${who} arrives.`);
    case "left":
      return isMine ? undefined : line("plain", `${who} leaves.`);
    case "engaged":
      return event.target === me ? line("bad", `${who} attacks you!`) : undefined;
    case "hit":
      if (isMine)
        return line(
          "good",
          `You hit ${mention(event.target)} in the ${event.part} for ${describeDamage(event.damage)}.`,
        );
      return event.target === me
        ? line("bad", `${who} hits your ${event.part} for ${describeDamage(event.damage)}.`)
        : undefined;
    case "missed":
      if (isMine) return line("plain", `You miss ${mention(event.target)}.`);
      return event.target === me ? line("plain", `${who} misses you.`) : undefined;
    case "retreated":
      return line("plain", `${who} gives up the chase.`);
    case "died":
      if (isMine) return line("bad", `${mention(event.by, "The")} has killed you.`);
      return event.by === me
        ? line("gain", `You kill ${mention(event.who)}.`)
        : line("plain", `${mention(event.by, "The")} kills ${mention(event.who)}.`);
    case "revived":
      return isMine ? line("good", "You are alive again.") : undefined;
    case "dropped":
      return line("plain", `${who} drops ${describeGoods(event)}.`);
    case "took":
      return isMine ? line("gain", `You take ${describeGoods(event)}.`) : undefined;
    default:
      return undefined;
  }
}
