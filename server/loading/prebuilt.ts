import { z } from "zod";
import { fromBase64, path } from "../formats/platform.js";
import { UserError } from "../formats/user-error.js";
import { Draft, OFF_DISK } from "./draft.js";

/** A content folder as one value, which `populace build` writes. */
export interface PrebuiltContent {
  /** The version of this format. */
  readonly populace: number;
  /** By their names in the folder. One that is not UTF-8 is in base64, and an image is empty. */
  readonly files: Readonly<Record<string, string | { readonly base64: string }>>;
}

export const PREBUILT_VERSION = 1;

const schema = z.object({
  populace: z.literal(PREBUILT_VERSION),
  files: z.record(z.string(), z.union([z.string(), z.object({ base64: z.string() })])),
});

export const isPrebuilt = (content: object): content is PrebuiltContent => "populace" in content;

export function draftOf(prebuilt: PrebuiltContent): Draft {
  if (!schema.safeParse(prebuilt).success)
    throw new UserError("This is not what this version of `populace build` writes. Build the content folder again.");
  const encoder = new TextEncoder();
  return new Draft(
    Object.entries(prebuilt.files).map(([name, file]) => [
      path.join(OFF_DISK, name),
      typeof file === "string" ? encoder.encode(file) : fromBase64(file.base64),
    ]),
  );
}
