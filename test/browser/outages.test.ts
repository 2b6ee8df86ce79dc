import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { useProcesses } from "../support/processes.js";
import { usePostgres, useRedis } from "../support/services.js";
import { tempFolder } from "../support/temp-folder.js";
import { OUTAGE, PHONE, usePages } from "./pages.js";

/** A module with which each process of a cluster writes its pid beside it, in a file named for its port. */
const NOTE_PID = `import { writeFileSync } from "node:fs";
  writeFileSync(new URL(process.env.POPULACE_PORT, import.meta.url), String(process.pid));
  export const identify = () => {};`;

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
        const pids = tempFolder({ "note-pid.mjs": NOTE_PID });
        const cluster = await run("cluster", "--module", `${pids}/note-pid.mjs`);
        const zonePort = new URL((await join(cluster, "bob")).url).port;
        const { port } = cluster.urls.map((url) => new URL(url)).find(({ port }) => (port === zonePort) === hasZone);
        // The processes call themselves 127.0.0.1, which people seldom type.
        const ann = await open(`http://localhost:${port}/?name=ann`);
        await ann.reads(".tag.me", "ann");
        await ann.page.locator(".world canvas").waitFor();
        await ann.page.waitForLoadState("networkidle");

        // A frozen parent cannot start it again.
        cluster.child.kill("SIGSTOP");
        const kill = () => process.kill(Number(readFileSync(`${pids}/${port}`, "utf8")), "SIGKILL");
        await (hasZone ? ann.glimpses(".connection", "Reconnecting", kill) : kill());
        await ann.reads(".connection", "Online");
        // A picture that was on its way as the process died is lost with it, so only later requests count.
        const requests = [];
        ann.page.on("request", (request) => request.method() === "GET" && requests.push(request));
        await ann.press("b");
        const widths = await ann.page
          .locator(".bag .item img")
          .evaluateAll((icons) => Promise.all(icons.map((icon) => icon.decode().then(() => icon.naturalWidth))));
        assert.deepEqual(widths, [16, 16]);

        await ann.type("goto 23 2");
        await ann.reads(".whereabouts", "Thornwood");
        await ann.tag("ranger").waitFor();
        await ann.screenshot("cluster");
        const failed = requests.filter((request) => request.failure() || new URL(request.url()).port === port);
        assert.deepEqual(
          failed.map((request) => request.url()),
          [],
        );
        ann.excuse(OUTAGE);
      });
    }
  });
});
