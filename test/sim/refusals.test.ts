import assert from "node:assert/strict";
import { town } from "../support/society.js";

describe("a refusal of a click that came too late", () => {
  const MESSAGES = {
    "approach body:rat#1 take": "It is no longer there.",
    "look heap:3": "It is no longer there.",
    "take body:rat#1": "It is gone. Someone may have taken it.",
    "attack rat#1": "They are no longer here.",
    "follow @bob": "bob is not here.",
    "give here:5 to host#1": "You no longer have that.",
    "drop here:5": "You no longer have that.",
    "sell here:5": "You no longer have that.",
    "buy here:5": "host no longer has that.",
    "accept @bob": "There is no such offer. It may have lapsed.",
    "drop lute": 'You have no "lute".',
  };
  for (const [line, message] of Object.entries(MESSAGES))
    it(`has a player's words for ${line}`, () => {
      const { ann } = town({ items: { bun: { value: 1 } }, host: { shop: { sells: ["bun"] } } });
      ann.command("shop host");
      assert.equal(ann.command(line).message, message);
    });
});
