import assert from "node:assert/strict";
import { cpSync, readFileSync } from "node:fs";
import { useProcesses } from "../support/processes.js";
import { useProxy } from "../support/proxy.js";
import { useRedis } from "../support/services.js";
import { tempFolder } from "../support/temp-folder.js";
import { builderAt } from "./builder.js";
import { OUTAGE, usePages } from "./pages.js";

const TRUSTING = { ignoreHTTPSErrors: true };

describe("Chromium behind deploy/nginx.conf", function () {
  const open = usePages(this);
  const startProxy = useProxy();
  const redis = useRedis();
  const { serve } = useProcesses();

  async function deploy() {
    const [{ url, flags }, dir, data] = [await startProxy(), tempFolder(), tempFolder()];
    cpSync(new URL("../../starter", import.meta.url), dir, { recursive: true });
    const start = (index, ...more) => serve(dir, "--data", data, ...flags[index], ...more);
    return { url, dir, data, start };
  }

  it("notices a frozen server, comes back after a restart, and never reloads into an error page", async () => {
    const { url, start } = await deploy();
    const first = await start(0);
    const ann = await open(`${url}/?name=ann`, TRUSTING);
    await ann.reads(".connection", "Online");
    await ann.page.locator(".world canvas").waitFor();
    await ann.page.waitForLoadState("networkidle");
    first.child.kill("SIGSTOP");
    await ann.reads(".connection", "Reconnecting");
    await ann.screenshot("frozen");
    await first.stop("SIGKILL");
    const second = await start(0);
    await ann.reads(".connection", "Online");
    await ann.type("/say Back again");
    await ann.reads(".log", "ann: Back again");

    const tab = await open(`${url}/?name=ann`, { beside: ann });
    await tab.reads(".connection", "Online");
    await tab.page.close();
    await second.stop();
    const refused = ann.page.waitForResponse((response) => response.status() === 502);
    await ann.button("Play here instead").click();
    await refused;
    await ann.reads(".outage", "Waiting for the server");
    await start(0);
    await ann.reads(".connection", "Online");
    for (const player of [ann, tab]) for (const pattern of [OUTAGE, /502/]) player.excuse(pattern);
  });

  it("signs in to a cluster's editor, saves large files, and watches a zone", async () => {
    const { url, dir, data, start } = await deploy();
    for (const index of [0, 1]) await start(index, "--redis", redis.url);
    const [file, password] = ["npcs/rat.lpml", readFileSync(`${data}/operator-password`, "utf8").trim()];
    const visitor = await open(`${url}/editor/#file=${file}`, TRUSTING);
    const { page, tab, save, fill } = builderAt(visitor);
    await visitor.fill("Name", "operator");
    await visitor.fill("Password", password);
    await visitor.press("Enter");
    await tab("Text");
    const original = readFileSync(`${dir}/${file}`, "utf8");
    for (const size of [17_000, 1_000_000]) {
      const text = `// ${"x".repeat(size)}\n${original}`;
      await fill("Text of the file", text);
      await save();
      assert.equal(readFileSync(`${dir}/${file}`, "utf8"), text);
    }

    await page.getByRole("link", { name: "Live" }).click();
    await visitor.reads(".live-roster", "rat#1");
    const ann = await open(`${url}/?name=ann`, TRUSTING);
    await ann.reads(".connection", "Online");
    await page.locator('.figure[data-id="ann"]').waitFor();
  });
});
