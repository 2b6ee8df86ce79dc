// What PM2 and Colyseus Cloud expect of a process, as `listen` of @colyseus/tools does it.
import { existsSync, readFileSync } from "node:fs";
import { cpus } from "node:os";
import path from "node:path";
import { parseEnv } from "node:util";
import { UserError } from "../formats/user-error.js";

const CLOUD_PORT = 2567;

export const isOnColyseusCloud = () => process.env.COLYSEUS_CLOUD !== undefined;

/** PM2 numbers the processes of an app from 0, and each takes the next port. Port 0 still means any free one. */
export function portOfInstance(first: number): number {
  const instance = process.env.NODE_APP_INSTANCE || "0";
  if (!/^\d+$/.test(instance)) throw new UserError(`NODE_APP_INSTANCE must be a whole number, not "${instance}".`);
  return first === 0 ? 0 : first + Number(instance);
}

/** On Colyseus Cloud: the socket to which its proxy sends players, the site's URL, and the settings that it implies. */
export function colyseusCloud() {
  if (!isOnColyseusCloud()) return undefined;
  const { SUBDOMAIN, SERVER_NAME, REDIS_URI, UNIX_SOCK_PATH = "/run/colyseus" } = process.env;
  if (!SUBDOMAIN || !SERVER_NAME) throw new UserError("COLYSEUS_CLOUD is set, but SUBDOMAIN or SERVER_NAME is not.");
  const [host, port] = [`${SUBDOMAIN}.${SERVER_NAME}`, portOfInstance(CLOUD_PORT)];
  return {
    socket: path.join(UNIX_SOCK_PATH, `${port}.sock`),
    url: `https://${host}`,
    publicAddress: `${host}/${port}`,
    // It runs a process for each processor.
    redis: REDIS_URI ?? (cpus().length > 1 ? "redis://127.0.0.1:6379" : undefined),
  };
}

/** Colyseus Cloud writes the variables of its dashboard to a file. */
export function loadCloudVariables(): void {
  if (!isOnColyseusCloud()) return;
  const files = [process.env.APP_ROOT_PATH ?? ".", "."].map((folder) => path.join(folder, ".env.cloud"));
  const file = files.find(existsSync);
  if (file) Object.assign(process.env, parseEnv(readFileSync(file, "utf8")));
}

/** With `wait_ready`, PM2 stops the old process only after this. Another parent would not expect the message. */
export function announceReady(): void {
  if (process.env.NODE_APP_INSTANCE !== undefined) process.send?.("ready");
}
