import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { useProcesses } from "../support/processes.js";
import { usePostgres, useRedis } from "../support/services.js";
import { tempFolder } from "../support/temp-folder.js";
import { OUTAGE, PHONE, usePages } from "./pages.js";

/** `populace cluster` gives each of its children a port by way of the environment, which `ps e` shows. */
function processOn(port, parent) {
  const children = execFileSync("pgrep", ["-P", `${parent}`], { encoding: "utf8" })
    .trim()
    .split("\n");
  const hasPort = (pid) =>
    execFileSync("ps", ["eww", "-p", pid], { encoding: "utf8" }).includes(`POPULACE_PORT=${port}`);
  return Number(children.find(hasPort));
}

describe("outages in Chromium", function () {
  const open = usePages(this);
  const { start, join } = useProcesses();
  const run = (command, ...flags) => start([command, "--port", "0", "--data", tempFolder(), ...flags]);

  describe("of the database", () => {
    const postgres = usePostgres();

    it("say that the game is paused, and play resumes with nothing lost", async () => {
      const { url } = await run("serve", "--database", await postgres.newDatabase());
      const ann = await open(`${url}/?name=ann`, PHONE);
      await ann.reads(".tag.me", "ann");
      await ann.type("drop tunic");
      await ann.reads(".log", "You drop tunic.");
      await postgres.stop();
      await ann.type("drop sword");
      await ann.reads(".outage", "Nothing is lost, and play resumes by itself.");
      await ann.screenshot("phone-paused");

      await postgres.start();
      await ann.reads(".connection", "Online");
      await ann.type("say Back again");
      await ann.reads(".log", "ann: Back again");
      await ann.button("Bag").tap();
      assert.doesNotMatch(await ann.page.locator(".bag").textContent(), /tunic/);
      ann.excuse(OUTAGE);
    });
  });

  describe("of a cluster's process", () => {
    useRedis();

    for (const hasZone of [true, false]) {
      it(`leave a page that it sent playing, when the player's zone was ${hasZone ? "in it" : "elsewhere"}`, async () => {
        const cluster = await run("cluster");
        const zonePort = new URL((await join(cluster, "bob")).url).port;
        const { port } = cluster.urls.map((url) => new URL(url)).find(({ port }) => (port === zonePort) === hasZone);
        // The processes call themselves 127.0.0.1, which people seldom type.
        const ann = await open(`http://localhost:${port}/?name=ann`);
        await ann.reads(".tag.me", "ann");
        const failed = [];
        ann.page.on("requestfailed", (request) => request.method() === "GET" && failed.push(request.url()));

        // A frozen parent cannot start it again.
        const pid = processOn(port, cluster.child.pid);
        cluster.child.kill("SIGSTOP");
        process.kill(pid, "SIGKILL");
        if (hasZone) await ann.reads(".connection", "Reconnecting");
        await ann.reads(".connection", "Online");
        await ann.press("b");
        const widths = await ann.page
          .locator(".bag .item img")
          .evaluateAll((icons) => Promise.all(icons.map((icon) => icon.decode().then(() => icon.naturalWidth))));
        assert.deepEqual(widths, [16, 16]);

        await ann.type("goto 23 2");
        await ann.reads(".whereabouts", "Thornwood");
        await ann.tag("ranger").waitFor();
        await ann.screenshot("cluster");
        assert.deepEqual(failed, []);
        ann.excuse(OUTAGE);
      });
    }
  });
});
