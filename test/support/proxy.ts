import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { runProgram, spawnForTest } from "./cleanup.js";
import { freePort, useNginx } from "./services.js";
import { tempFolder } from "./temp-folder.js";

const CONFIG = readFileSync(new URL("../../deploy/nginx.conf", import.meta.url), "utf8");

/**
 * Call inside `describe`. Returns a function that starts `deploy/nginx.conf` on loopback, with a certificate of its own.
 * It resolves to the proxy's `url`, and the `flags` with which to serve each of the two processes behind it.
 */
export function useProxy() {
  const nginx = useNginx();
  return async () => {
    const dir = tempFolder({ "tls/.keep": "" });
    const [plain, secure, ...games] = await Promise.all(Array.from({ length: 4 }, freePort));
    const request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1 -keyout privkey.pem -out fullchain.pem";
    const made = await runProgram("openssl", request.split(" "), { cwd: `${dir}/tls` });
    assert.equal(made.status, 0, made.stderr);
    const folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
      (use) => `${use}_temp_path ${dir}/${use};`,
    );
    const config = CONFIG.replace(/172\.30\.57\.1([12]):2567/g, (_, number) => `127.0.0.1:${games[number - 1]}`)
      .replace("listen 80", `listen 127.0.0.1:${plain}`)
      .replace("listen 443", `listen 127.0.0.1:${secure}`)
      .replace("/var/log/nginx", dir)
      .replace("http {", `http { ${folders.join(" ")}`);
    assert.doesNotMatch(config, /172\.30|listen \d+[ ;]/);
    writeFileSync(`${dir}/nginx.conf`, config);
    // Root's workers would otherwise be another user, who cannot keep large bodies in the test's folder.
    const user = process.getuid() === 0 ? "user root;" : "";
    const globals = `${user} daemon off; pid ${dir}/nginx.pid; error_log stderr notice;`;
    const child = spawnForTest(nginx, ["-e", "stderr", "-p", dir, "-c", `${dir}/nginx.conf`, "-g", globals]);
    let log = "";
    await new Promise((resolve, reject) => {
      child.closed.then(() => reject(new Error(`nginx did not start:\n${log}`)));
      child.stderr.on("data", (text) => {
        log += text;
        if (log.includes("start worker process")) resolve();
      });
    });
    const url = `https://127.0.0.1:${secure}`;
    const flags = games.map((port, index) => [
      ...["--port", `${port}`, "--origins", url, "--trust-proxy", "loopback"],
      ...["--public-address", `127.0.0.1:${secure}/${index + 1}`],
    ]);
    return { url, flags };
  };
}
