import { DONE, refuse } from "../kernel/outcome.js";
import { escorting } from "../mind/company.js";
import { type Command, findCreature, notFound } from "./command.js";
import { findDestination } from "./walking.js";

const ALONE = refuse("wrong-target", "That takes someone else.");

export const follow: Command = {
  words: ["follow"],
  usage: "follow NAME",
  run(actor, text, scene) {
    if (!text) return undefined;
    const leader = findCreature(actor, text, scene, "peaceful");
    if (!leader || leader === actor) return leader ? ALONE : notFound(text);
    scene.shadowing.follow(actor, leader);
    return DONE;
  },
};

export const escort: Command = {
  words: ["escort"],
  usage: "escort NAME to PLACE",
  run(actor, text, scene) {
    const [, name, place] = /^(.+?) to (.+)$/i.exec(text) ?? [];
    if (!name || !place) return undefined;
    const ward = findCreature(actor, name, scene, "peaceful");
    if (!ward || ward === actor) return ward ? ALONE : notFound(name);
    const to = findDestination(actor, place, scene);
    if (!to || "ok" in to) return to;
    scene.errands.set(actor, escorting(actor, ward, to, scene));
    return DONE;
  },
};
