import assert from "node:assert/strict";
import { town } from "../support/society.js";

const BANDED = { unfriendly: "Pay the fine.", cordial: "Good day." };
const SERVICES = {
  items: { apple: { value: 1 } },
  quests: { job: { giver: "host", steps: [{ fetch: "apple" }] } },
  opinion: -100,
};
const treeOf = (say) => ({
  nodes: {
    first: { say, choices: [{ say: "Sorry.", do: [{ "change opinion": 50 }], next: "second" }] },
    second: { say: "Hm." },
  },
});

describe("an NPC that snubs a player", () => {
  it("says the greeting and the topics that were written for them, and gives no other service", () => {
    const topics = { "Why?": BANDED, "Weather?": "Fine." };
    const host = { greeting: BANDED, topics, dialog: "tree", shop: { sells: ["apple"] } };
    const { ann, said } = town({ ...SERVICES, host, dialogs: { tree: treeOf("A secret.") } });
    ann.bag.addCoins("gold", 1);
    ann.command("talk host");
    assert.deepEqual(ann.choices(), ["Why?", "Goodbye."]);
    ann.pick("Why?");
    assert.deepEqual(said(), ["Pay the fine.", "Pay the fine."]);
    for (const line of ["shop", "shop host", "buy apple"]) assert.equal(ann.command(line).reason, "ignored");
  });

  it("takes them through a tree that begins with a line for them", () => {
    const host = { greeting: "Hello, friend.", dialog: "tree" };
    const { ann, said } = town({ ...SERVICES, host, dialogs: { tree: treeOf(BANDED) } });
    ann.command("talk host");
    assert.deepEqual(ann.choices(), ["Sorry."]);
    ann.pick("Sorry.");
    assert.deepEqual([said(), ann.opinion()], [["Pay the fine.", "Hm."], -50]);
  });

  it("has the last word when a choice has angered it", () => {
    const choices = [{ say: "Pig.", do: [{ "change opinion": -1600 }], next: "second" }];
    const tree = { nodes: { first: { say: "Yes?", choices }, second: { say: BANDED } } };
    const { ann, said } = town({ host: { dialog: "tree" }, dialogs: { tree } });
    for (const line of ["talk host", "choose 1"]) ann.command(line);
    assert.deepEqual([said(), ann.page()], [["Yes?", "Pay the fine."], undefined]);
  });

  it("refuses to trade in its shop's own words", () => {
    const { ann } = town({ ...SERVICES, host: { shop: { sells: ["apple"], say: BANDED } } });
    assert.equal(ann.command("shop host").message, "Pay the fine.");
  });
});
