import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { useDemo } from "./demo.js";

const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true };

const colourOf = (tag) => tag.locator(".name").evaluate((name) => getComputedStyle(name).color);
const signOf = (tag) => tag.locator(".name").evaluate((name) => getComputedStyle(name, "::before").content);

describe("factions, shops, quests and free text in Chromium", function () {
  const { join, file } = useDemo(this);

  it("sells to the smith and buys from the grocer until the money and the cheese run out", async () => {
    const ann = await join("ann");
    const { page } = ann;
    await ann.talkTo("smith");
    assert.match(await page.locator(".dialog .portrait img").getAttribute("src"), /smith_face/);
    await ann.button("Show me your wares.").click();
    await ann.reads(".shop .unavailable", /steel sword\s*can't afford.*1 left\s*1 gold\s*2 copper/);
    assert.equal(await ann.button("Buy steel sword").isDisabled(), true);
    await ann.screenshot("shop");

    await page.getByRole("tab", { name: "Sell" }).click();
    await ann.button("Sell short sword").click();
    await ann.confirm("Sell your short sword?");
    await ann.choose("Sell tunic");
    await ann.confirm("Sell your tunic?");
    await ann.reads(".log", "You sell short sword for 1 silver, 1 copper.");
    await ann.reads(".purse", /1 silver\s*6 copper/);
    await ann.reads(".shop", "You carry nothing that this shop buys.");
    await ann.press("Escape");
    await page.locator(".shop").waitFor({ state: "detached" });

    await ann.talkTo("grocer");
    await ann.type("shop");
    await ann.button("Buy cheese").click();
    await ann.reads(".shop .item", /cheese\s*1 left/);
    await ann.button("Buy cheese").focus();
    await ann.press("Enter");
    await ann.reads(".shop .unavailable", /cheese\s*sold out/);
    await ann.reads(".shop .unavailable", /meat\s*can't afford/);
    await ann.reads(".purse", /have\s*4 copper/);
  });

  it("marks a quest giver, tracks the quest, and keeps it in the journal when it is done", async () => {
    const ann = await join("ann");
    const marker = (kind) => ann.tag("baker").locator(`.quest-marker.${kind}`);
    await marker("offer").waitFor();
    await ann.acceptQuest("baker", "Apple pie");
    await ann.reads(".tracker", "Bring Odo three apples");
    await marker("offer").waitFor({ state: "detached" });
    await ann.press("q");
    await ann.reads(".quests", /Apple pie.*Nell sells apples.*Reward:.*cheese/);
    await ann.screenshot("journal");

    await ann.talkTo("grocer");
    await ann.type("sell short sword");
    await ann.type("buy apple 3");
    await marker("step").waitFor();
    await ann.talkTo("baker");
    await ann.button("I have brought this").click();
    await ann.reads(".log", "Quest complete: Apple pie.");
    await ann.reads(".log", "Your standing with Millbrook rises by 300.");
    await ann.reads(".quests .done", "Apple pie");
    assert.equal(await ann.page.locator(".tracker").count(), 0);
  });

  it("opens the bag and abandons a quest during a dialog, on a phone", async () => {
    const ann = await join("ann", PHONE);
    await ann.glimpses(".news", "New quest: Apple pie.", () => ann.acceptQuest("baker", "Apple pie"));
    await ann.button("Bag").tap();
    await ann.reads(".bag", "short sword");
    await ann.screenshot("phone-bag");
    await ann.button("Quests").tap();
    await ann.button("Abandon Apple pie").tap();
    await ann.confirm("Apple pie");
    await ann.reads(".quests", "Nothing to do.");
    await ann.tag("baker").locator(".quest-marker.offer").waitFor();
    assert.equal(await ann.page.getByRole("dialog", { name: "Odo" }).isVisible(), true);
  });

  it("shows standings, and recolours names after a quest for the Undead and a murder", async () => {
    const ann = await join("ann");
    const smith = ann.tag("smith");
    await ann.press("r");
    await ann.reads(".standings", /Millbrook\s*friendly 3000/);
    assert.deepEqual([await colourOf(smith), await signOf(smith)], ["rgb(181, 227, 127)", "none"]);
    await ann.type("attack odo");
    await ann.reads(".log .notice", "murder");

    await ann.type("goto 10 15");
    await ann.tag("sexton").waitFor();
    await ann.acceptQuest("sexton", "Count the guards");
    await ann.type("goto gate");
    await ann.reads(".tracker", "Mortimer");
    await ann.talkTo("sexton");
    await ann.reads(".standings", /Millbrook\s*distrustful 1300/);
    await ann.reads(".log", "Your standing with Millbrook falls by 1200, to distrustful.");
    await ann.type("goto 16 16");
    await ann.tag("baker").waitFor();
    await ann.talkTo("baker");
    await ann.reads(".dialog h2", "distrustful");
    assert.deepEqual([await colourOf(smith), await signOf(smith)], ["rgb(196, 191, 210)", '"~ "']);
    await ann.screenshot("standings");

    await ann.type("murder odo");
    await ann.reads(".log", "You set upon Odo. That is a crime.");
    await ann.reads(".tag.foe", "Odo");
    assert.equal(await signOf(ann.tag("baker")), '"✕ "');
    await ann.reads(".warrant", /Wanted by Millbrook.*Odo/s);
  });

  it("attacks someone whose faction is unfriendly, which is no crime", async () => {
    const ann = await join("ann");
    writeFileSync(file("factions/othertown.lpml"), "{ default opinion: -1000 }");
    await ann.type("goto 40 22");
    await ann.reads('.tag[data-band="unfriendly"]', "Othertown guard");
    const blow = ann.page.locator(".log p", { hasText: /You (hit|miss) Othertown guard/ });
    await ann.repeatUntil(
      async () => ann.page.mouse.click(...(await ann.pointOn("othertown_guard#1")), { button: "right" }),
      ann.page.getByRole("alertdialog"),
    );
    await ann.confirm("Attack Othertown guard?");
    await blow.first().waitFor();
    assert.equal(await ann.page.locator(".log p", { hasText: "crime" }).count(), 0);
  });

  it("chats with the troll in free text, keeps markup as text, and earns a quest by asking why", async () => {
    const ann = await join("ann");
    const say = async (text) => {
      await ann.page.getByLabel("Say to Grumble").fill(text);
      await ann.press("Enter");
    };
    await ann.talkTo("grumble");
    const markup = '<img src="x" onerror="alert(1)"><i>Ann</i>';
    await say(`My name is ${markup}`);
    await ann.reads(".dialog p", "Silly name");
    await ann.reads(".reply", `You said: My name is ${markup}`);
    await ann.reads(".log", `ann: My name is ${markup}`);
    assert.equal(await ann.page.locator(":is(.words, .log, .overlay) :is(img, i)").count(), 0);

    await say("Why are you so grumpy?");
    await ann.reads(".dialog p", "Tooth hurts");
    await ann.reads(".tracker", "Bring Grumble two jellies");
    await ann.screenshot("chat");
    await ann.press("Escape");
    await ann.page.getByRole("dialog").waitFor({ state: "detached" });
  });
});
