import type { Request, Response, Router } from "express";
import type { z } from "zod";
import type { Reloader } from "../../loading/reloader.js";
import { spaced } from "../../sim/core/vocabulary.js";
import type { Account } from "../../store/accounts.js";
import type { Backend } from "../backend.js";
import { HttpError } from "../errors.js";
import type { SignIn } from "../http/sign-in.js";
import type { Settings } from "../settings.js";

export interface EditorContext {
  backend: Backend;
  /** Its `content` is what the game runs now. */
  reloader: Reloader;
  settings: Settings;
  signIn: SignIn;
}

/** The builder or operator who is asking. */
export const builderOf = (response: Response): Account => response.locals.account;

/** Replaces zod's default messages. A schema's own message still wins. */
function plainMessage(issue: z.core.$ZodRawIssue): string {
  if (issue.input === undefined) return "fill this in";
  if (issue.code === "invalid_type" && issue.expected === "int") return "use a whole number";
  if (issue.code === "invalid_type" && issue.expected === "number") return "use a number";
  if (issue.code === "invalid_value") return `choose one of ${issue.values.join(", ")}`;
  if (issue.code !== "too_big" && issue.code !== "too_small") return "the editor cannot use this value";
  const [most, least] = issue.inclusive === false ? ["less than", "more than"] : ["at most", "at least"];
  const bound = issue.code === "too_big" ? `${most} ${issue.maximum}` : `${least} ${issue.minimum}`;
  return `use ${bound}${{ string: " characters", array: " entries" }[issue.origin as string] ?? ""}`;
}

/** Checks the query of a GET, or the body of any other request. */
export function parseRequest<Schema extends z.ZodType>(request: Request, schema: Schema): z.output<Schema> {
  const { data, error } = schema.safeParse(request.method === "GET" ? request.query : request.body, {
    error: plainMessage,
  });
  if (!error) return data;
  const [{ path, message }] = error.issues as [z.core.$ZodIssue];
  const field = spaced(path.findLast((key) => typeof key === "string") ?? "request");
  throw new HttpError(400, `Check the ${field}: ${message}.`);
}

/** Gives a function that adds routes to `router`. Each checks its request against a schema, and replies with JSON. */
export function jsonRoutes(router: Router) {
  return <Schema extends z.ZodType>(
    method: "get" | "post",
    path: string,
    schema: Schema,
    reply: (given: z.output<Schema>, by: string, request: Request) => unknown,
  ) =>
    router[method](path, async (request, response) => {
      response.json(await reply(parseRequest(request, schema), builderOf(response).name, request));
    });
}
