import type { ZoneEvent } from "../protocol.js";
import { STATES } from "./boons.js";

export type Tone = "plain" | "speech" | "good" | "bad" | "gain" | "magic" | "notice" | "quest";

export interface Line {
  tone: Tone;
  text: string;
  speaker?: string;
}

export const isNpcId = (id: string) => id.includes("#");

/** How a command names a creature, so that no other can be taken for it. */
export const addressOf = (id: string) => (isNpcId(id) ? id : `@${id}`);

/** `gate_guard#1` is a `gate_guard`. */
export const definitionOf = (id: string) => (isNpcId(id) ? id.slice(0, id.indexOf("#")) : id);

export const describeGoods = (goods: { name: string } | { coin: string; count: number }) =>
  "coin" in goods ? `${goods.count} ${goods.coin}` : goods.name;

export const describeDamage = (damage: number) => String(Math.ceil(damage));

/** An NPC whose name is in lower case is a kind of thing: "the rat". A name may bring its own "the". */
export const asNoun = (name: string, article = "the") =>
  /^\p{Ll}/u.test(name) ? `${article} ${name.replace(/^the /, "")}` : name;

const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** Why a dialog closed, and what to do. Nothing, if the player ended it. */
function explainParting(reason: ZoneEvent<"parted">["reason"], name: string): string | undefined {
  return {
    goodbye: undefined,
    "out-of-reach": `${name} is now too far away to talk to.`,
    silence: `${name} has stopped waiting for you. Talk again to go on.`,
    fight: `${name} has a fight to deal with. Talk again when it is over.`,
    gone: `${name} can no longer hear you.`,
    anger: `${name} thinks too little of you to go on. Standing says how to mend that.`,
    busy: `${name} is needed elsewhere. Try again in a little while.`,
    reload: `${name} has just been changed by a builder. Talk again to go on.`,
  }[reason];
}

/** The log's line for an event, if it is worth one to the player. */
export function narrate(
  event: ZoneEvent,
  isMe: (id: string) => boolean,
  nameOf: (id: string) => string,
): Line | undefined {
  const mention = (id: string, article?: string) => (isNpcId(id) ? asNoun(nameOf(id), article) : nameOf(id));
  const who = mention(event.who, "The");
  const isMine = isMe(event.who);
  const line = (tone: Tone, text: string) => ({ tone, text });
  switch (event.type) {
    case "said":
      return { tone: "speech", speaker: nameOf(event.who), text: event.text };
    case "told":
      return line("plain", event.text);
    case "refused":
      return line("notice", event.message);
    case "parted": {
      const text = explainParting(event.reason, mention(event.target, "The"));
      return text === undefined ? undefined : line("notice", text);
    }
    case "joined":
      return isMine ? undefined : line("plain", `${who} arrives.`);
    case "left":
      return isMine ? undefined : line("plain", `${who} leaves.`);
    case "engaged":
      return isMe(event.target) ? line("bad", `${who} attacks you!`) : undefined;
    case "hit": {
      const amount = describeDamage(event.damage);
      if (isMine) {
        const target = mention(event.target);
        if (event.damage === 0)
          return line("notice", `${mention(event.target, "The")} is immune to ${event.damageType} damage.`);
        if (!event.part) return line("good", `Your ${event.weapon} hits ${target} for ${amount}.`);
        return line("good", `You hit ${target} in the ${event.part} for ${amount}.`);
      }
      if (!isMe(event.target)) return undefined;
      if (!event.part) return line("bad", `${who}'s ${event.weapon} hits you for ${amount}.`);
      return line("bad", `${who} ${event.free ? "remembers you, and " : ""}hits your ${event.part} for ${amount}.`);
    }
    case "used":
      return isMine || isMe(event.target) || isNpcId(event.who) ? line("magic", capitalised(event.text)) : undefined;
    case "resisted":
      return isMine || isMe(event.by) ? line("plain", capitalised(event.text)) : undefined;
    case "healed":
      if (isMe(event.target)) return line("good", `You regain ${describeDamage(event.amount)} health.`);
      return isMine
        ? line("good", `You heal ${mention(event.target)} for ${describeDamage(event.amount)}.`)
        : undefined;
    case "affected": {
      const tone = !isMine ? "plain" : event.curse ? "bad" : "good";
      const state = STATES.includes(event.effect) ? event.effect : `under ${event.effect}`;
      return line(tone, `${isMine ? "You are" : `${who} is`} ${state} for ${Math.ceil(event.seconds)} s.`);
    }
    case "faded":
      if (!isMine) return undefined;
      return line(
        "plain",
        STATES.includes(event.effect) ? `You are no longer ${event.effect}.` : `${event.effect} wears off.`,
      );
    case "equipped":
      return line("plain", `You ${event.slot === "weapon" ? "wield" : "put on"} the ${event.name}.`);
    case "unequipped":
      return line("plain", `You put away the ${event.name}.`);
    case "earned":
      return line("gain", `You earn ${event.experience} experience.`);
    case "trained":
      return line("gain", `Your ${event.skill} skill rises to ${event.level}.`);
    case "advanced":
      return line("gain", `${isMine ? "You reach" : `${who} reaches`} level ${event.level}!`);
    case "escorted":
      if (isMine) return line("plain", `You have led ${mention(event.target)} there.`);
      return isMe(event.target) ? line("plain", `${who} has led you there.`) : undefined;
    case "possessed":
      return line("magic", `You possess ${mention(event.target)}.`);
    case "released":
      return line("magic", `You release ${mention(event.target)}.`);
    case "missed":
      if (event.interrupted)
        return isMe(event.target) ? line("plain", `${who} is stopped before striking you.`) : undefined;
      if (isMine) return line("plain", `You miss ${mention(event.target)}.`);
      return isMe(event.target) ? line("plain", `${who} misses you.`) : undefined;
    case "retreated":
      return line("plain", `${who} gives up the chase.`);
    case "died":
      if (isMine) return line("bad", `${mention(event.by, "The")} has killed you.`);
      return isMe(event.by)
        ? line("gain", `You kill ${mention(event.who)}.`)
        : line("plain", `${mention(event.by, "The")} kills ${mention(event.who)}.`);
    case "revived":
      return isMine ? line("good", "You are alive again.") : undefined;
    case "dropped":
      return line("plain", `${isMine ? "You drop" : `${who} drops`} ${describeGoods(event)}.`);
    case "took":
      return isMine ? line("gain", `You take ${describeGoods(event)}.`) : undefined;
    case "echoed":
      return line("plain", event.text);
    case "emoted": {
      const name = nameOf(event.who);
      return line("speech", event.text.startsWith(name) ? who + event.text.slice(name.length) : event.text);
    }
    case "gave": {
      const goods = describeGoods(event);
      if (isMine) return line("plain", `You give ${goods} to ${mention(event.target)}.`);
      if (isMe(event.target)) return line("gain", `${who} gives you ${goods}.`);
      return line("plain", `${who} gives ${goods} to ${mention(event.target)}.`);
    }
    case "gained":
      return isMine ? line("gain", `You receive ${describeGoods(event)}.`) : undefined;
    case "lost":
      return isMine ? line("plain", `Your ${event.name} is gone.`) : undefined;
    case "offended":
      return line(
        "bad",
        `You ${event.crime === "theft" ? "try to rob" : "set upon"} ${mention(event.target)}. That is a crime.`,
      );
    case "grabbed":
      return line("plain", `You take hold of ${asNoun(event.name)}.`);
    case "ungrabbed":
      return line("plain", `You let go of ${asNoun(event.name)}.`);
    default:
      return undefined;
  }
}
