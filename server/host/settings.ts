import path from "node:path";
import proxyAddr from "proxy-addr";
import { z } from "zod";
import { UserError } from "../formats/user-error.js";
import { IN_MEMORY, isPostgres } from "../store/database.js";

export const DATA_FOLDER = ".populace";

const limit = (usual: number) =>
  z.union([z.int().min(1), z.literal(Number.POSITIVE_INFINITY)], "must be a whole number, 1 or more").default(usual);

function isProxyList(list: string[]): boolean {
  try {
    return Boolean(proxyAddr.compile(list));
  } catch {
    return false;
  }
}

/** An app's pages have a scheme of its own, for which `URL.origin` is "null", as it is for any site's sandboxed frame. */
const origin = z
  .url({
    protocol: /^(?!(wss?|file)$)/,
    hostname: /./,
    error: "must be like https://game.example.com or capacitor://localhost",
  })
  .transform((text) => {
    const { protocol, host } = new URL(text);
    return `${protocol}//${host}`;
  });

/** What an operator can set. docs/server.md says what each is for. */
const settingsSchema = z.object({
  data: z.string().min(1).optional(),
  database: z
    .string()
    .refine(
      (location) => isPostgres(location) || /^[^:]+$|^.:|^:memory:$/.test(location),
      "must be a file or a postgres:// URL",
    )
    .optional(),
  redis: z.url({ protocol: /^rediss?$/, error: "must be a redis:// URL" }).optional(),
  publicAddress: z
    .string()
    .regex(
      /^([\w.:[\]-]|\{port\})+(\/([\w.-]|\{port\})+)*$/,
      "must be like game.example.com/1 or 10.0.0.5:2567, with no http://",
    )
    .optional(),
  origins: z.array(origin).default([]),
  trustProxy: z
    .array(z.string())
    .refine(isProxyList, "must be addresses, subnets, loopback or uniquelocal")
    .default([]),
  guests: z.boolean().default(true),
  tokenDays: z.number().positive().max(3650).default(30),
  maxConnections: limit(10_000),
  connectionsPerAddress: limit(200),
  guestsPerHour: limit(200),
  signInsPerMinute: limit(20),
  joinsPerMinute: limit(180),
  messagesPerSecond: limit(40),
  linesPerMinute: limit(120),
});

export type SettingsInput = z.input<typeof settingsSchema>;
export type Settings = z.output<typeof settingsSchema> & { data: string; database: string };

/** `nameOf` gives a key as the user wrote it. */
export function checkSettings(given: unknown, contentFolder: string, nameOf = (key: string) => key): Settings {
  const { data: settings, error } = settingsSchema.safeParse(given);
  if (error)
    throw new UserError(
      error.issues.map(({ path, message }) => `${nameOf(`${path[0] as string}`)}: ${message}.`).join("\n"),
    );
  const { data = path.join(contentFolder, DATA_FOLDER), database = path.join(data, "save.db") } = settings;
  if (settings.redis && database === IN_MEMORY)
    throw new UserError("Processes that share a Redis must share a database too.");
  return { ...settings, data, database };
}
