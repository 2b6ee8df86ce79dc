import type { Request, Response } from "express";
import type { z } from "zod";
import type { Account } from "../../store/accounts.js";
import type { Backend } from "../backend.js";
import { Refused } from "../refusal.js";
import type { Reloader } from "../reloader.js";
import type { Settings } from "../settings.js";
import type { SignIn } from "../sign-in.js";

/** What the editor's routes have of the running server. */
export interface EditorContext {
  backend: Backend;
  /** Its `content` is what the game runs now. */
  reloader: Reloader;
  settings: Settings;
  signIn: SignIn;
}

/** The builder or operator who is asking. */
export const builderOf = (response: Response): Account => response.locals.account;

/** A request's query if it is a GET, and otherwise its body. */
export function asked<Schema extends z.ZodType>(request: Request, schema: Schema): z.output<Schema> {
  const { data, error } = schema.safeParse(request.method === "GET" ? request.query : request.body);
  if (!error) return data;
  const [{ path, message }] = error.issues as [z.core.$ZodIssue];
  throw new Refused(400, `Bad request: ${[...path, message].join(": ")}.`);
}
