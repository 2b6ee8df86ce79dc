import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { ask } from "../editor/files-support.js";
import { livePage } from "../editor/live-support.js";
import { useProcesses } from "../support/processes.js";
import { statusOf } from "../support/servers.js";
import { usePostgres, useRedis } from "../support/services.js";
import { tempFolder } from "../support/temp-folder.js";
import { villageFolder } from "../support/village.js";

describe("sessions in a cluster", () => {
  const [redis, postgres] = [useRedis(), usePostgres()];
  const { serve, join } = useProcesses();

  it("end in the process with the zone when the password is changed in another", async () => {
    const [dir, data] = [villageFolder({ rat: {} }), tempFolder()];
    const flags = ["--redis", redis.url, "--database", await postgres.newDatabase(), "--data", data];
    const servers = [await serve(dir, ...flags), await serve(dir, ...flags)];
    const bob = await join(servers[0], "bob");
    const other = servers.find(({ url }) => url !== bob.url);
    const proof = { name: "operator", password: readFileSync(`${data}/operator-password`, "utf8").trim() };
    const signIn = async () => (await ask(other.url, "/sign-in", { body: proof })).body.token;
    const [owner, thief] = [await join(other, proof), await join(other, proof)];
    const editor = livePage(other.url, await signIn());
    await editor.order({ do: "spawn", npc: "rat", at: [3, 3] });
    await editor.order({ do: "possess", npc: "rat#1" });

    await Promise.all([statusOf(thief, "lost"), owner.setPassword("battery staple", proof.password)]);
    assert.match(thief.error.message, /password has been changed/);
    assert.equal((await editor.send("world")).status, 401);
    const fresh = livePage(other.url, owner.token, "another page");
    let { npc } = await fresh.look("rat#1");
    while (npc.possessor) ({ npc } = await fresh.look("rat#1"));
    assert.equal(bob.status, "connected");
  });
});
