import assert from "node:assert/strict";
import { useDemo } from "./demo.js";
import { OUTAGE, PHONE } from "./pages.js";

const PASSWORD = "correct horse";

describe("accounts in Chromium", function () {
  const { open, join, restart, server } = useDemo(this);
  const nameOf = (player) => player.page.locator(".tag.me").textContent();

  async function addPassword(player) {
    await player.button("Guest account").click();
    await player.fill("Password", PASSWORD);
    await player.screenshot("account-guest");
    await player.press("Enter");
    await player.reads(".account", "Your password is saved.");
    await player.button("Close").click();
  }

  it("gives a guest their character back after the server restarts, in the open tab and in a new one", async () => {
    const ann = await join("ann");
    await ann.type("drop tunic");
    await ann.type("goto 25 22");
    await ann.waitForPosition(([x, y]) => x === 25 && y === 22);
    await restart({}, async () => {
      await ann.reads(".outage", "The connection dropped.");
      await ann.screenshot("reconnecting");
    });
    await ann.reads(".connection", "Online");
    assert.deepEqual(await ann.position(), [25, 22]);
    ann.excuse(OUTAGE);
    await ann.page.goto("about:blank");

    const again = await open("/", { beside: ann });
    await again.button("Continue as ann").waitFor();
    await again.screenshot("title-continue");
    await again.press("Enter");
    assert.deepEqual([await nameOf(again), await again.position()], ["ann", [25, 22]]);
    await again.press("b");
    await again.reads(".bag", "short sword");
    assert.doesNotMatch(await again.page.locator(".bag").textContent(), /tunic/);
  });

  it("keeps two names in two tabs apart", async () => {
    const ann = await join("ann");
    const bob = await join("bob", { beside: ann });
    await Promise.all([ann.page.reload(), bob.page.reload()]);
    assert.deepEqual([await nameOf(ann), await nameOf(bob)], ["ann", "bob"]);
    await ann.reads(".tag.player", "bob");

    await ann.button("Guest account").click();
    await ann.button("Switch character").click();
    await ann.button("Continue as bob").waitFor();
    await ann.button("Continue as ann").click();
    assert.equal(await nameOf(ann), "ann");
  });

  it("adds a password, is taken over from another browser, and takes over again", async () => {
    const ann = await join("ann");
    await addPassword(ann);
    const phone = await open("/", PHONE);
    await phone.signIn("ann", "wrong horse");
    await phone.reads("[role=alert]", "That name and password do not match.");
    await phone.screenshot("phone-sign-in");
    phone.excuse(/401/);
    await phone.signIn("ann", PASSWORD);
    assert.equal(await nameOf(phone), "ann");

    await ann.reads(".outage", "You have signed in on another tab or device.");
    await ann.screenshot("replaced");
    await ann.button("Play here instead").click();
    await phone.button("Play here instead").waitFor();
    await phone.screenshot("phone-replaced");
    await ann.reads(".connection", "Online");

    await ann.button("Account").click();
    await ann.fill("Current password", "wrong horse");
    await ann.fill("New password", "battery staple");
    await ann.press("Enter");
    await ann.reads(".account [role=alert]", "That is not your current password.");
    await ann.screenshot("account-change");
    await ann.fill("Current password", PASSWORD);
    await ann.press("Enter");
    await ann.reads(".account", "Your password is saved.");

    await phone.button("Play here instead").tap();
    await phone.reads("[role=alert]", "Your password has been changed.");
    assert.equal(await phone.page.getByLabel("Name").inputValue(), "ann");
    await phone.signIn("ann", "battery staple");
    assert.equal(await nameOf(phone), "ann");
    for (const player of [ann, phone]) player.excuse(/401/);
  });

  it("signs out every tab, and then says that the name is taken and offers to sign in", async () => {
    const ann = await join("ann");
    await addPassword(ann);
    const tab = await join("ann", { beside: ann });
    await ann.button("Account").click();
    await ann.screenshot("account-member");
    await ann.button("Sign out everywhere").click();
    await tab.reads(".outage", "You have been signed out");
    await tab.screenshot("signed-out");
    await tab.button("Sign in").click();
    await tab.button("Sign in as ann").waitFor();

    await ann.fill("What is your name?", "ann");
    await ann.press("Enter");
    await ann.reads("[role=alert]", "That name is taken.");
    await ann.screenshot("title-taken");
    await ann.button("Sign in as ann").click();
    await ann.fill("Password", PASSWORD);
    await ann.press("Enter");
    assert.deepEqual([await nameOf(ann), await server().accounts.named("ann2")], ["ann", undefined]);
    for (const player of [ann, tab]) player.excuse(/409/);
  });

  it("warns a guest before signing out, and then forgets them", async () => {
    const ann = await join("ann", PHONE);
    await ann.screenshot("phone-play");
    await ann.button("Guest account").tap();
    await ann.reads(".account", "Role: player (guest)");
    await ann.screenshot("phone-account");
    await ann.button("Sign out").tap();
    await ann.reads(".account", "you can never play ann again");
    await ann.screenshot("phone-sign-out");
    await ann.button("Sign out for good").tap();
    await ann.page.getByLabel("What is your name?").waitFor();
    assert.deepEqual(await ann.page.evaluate(() => [localStorage.length, location.search]), [0, ""]);
  });

  it("asks for a sign-in where there are no guests, and says how long to wait after too many", async () => {
    await restart({ guests: false, signInsPerMinute: 1 });
    const ann = await open("/?name=ann");
    await ann.reads("[role=alert]", "This game has no guests. Sign in.");
    await ann.fill("Password", "first guess");
    await ann.press("Enter");
    await ann.reads("[role=alert]", "do not match");
    await ann.press("Enter");
    await ann.reads("[role=alert]", /too many attempts to sign in\. Try again in \d+ seconds/);
    await ann.screenshot("title-limited");
    ann.excuse(/40[13]|429/);
  });
});
