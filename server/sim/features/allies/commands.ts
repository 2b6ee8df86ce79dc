import { type Command, notFound } from "../../core/commands/command.js";
import { DONE, refuse } from "../../core/events.js";
import type { Services } from "../../core/needs.js";
import { findCreature } from "../combat/targeting.js";
import { findDestination } from "../movement/commands.js";
import { escorting } from "./company.js";

const ALONE = refuse("wrong-target", "That takes someone else.");

export const follow: Command<Services<"allies">> = {
  words: ["follow"],
  usage: "follow NAME",
  run(actor, text, zone) {
    if (!text) return undefined;
    const leader = findCreature(actor, text, zone, "peaceful");
    if (!leader || leader === actor) return leader ? ALONE : notFound(text);
    zone.followers.follow(actor, leader);
    return DONE;
  },
};

export const escort: Command<Services<"allies">> = {
  words: ["escort"],
  usage: "escort NAME to PLACE",
  run(actor, text, zone) {
    const [, name, place] = /^(.+?) to (.+)$/i.exec(text) ?? [];
    if (!name || !place) return undefined;
    const ward = findCreature(actor, name, zone, "peaceful");
    if (!ward || ward === actor) return ward ? ALONE : notFound(name);
    const to = findDestination(actor, place, zone);
    if (!to || "ok" in to) return to;
    zone.moveOrders.set(actor, escorting(actor, ward, to, zone));
    return DONE;
  },
};
