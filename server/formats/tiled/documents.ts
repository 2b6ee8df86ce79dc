import type { Files } from "../files.js";
import { type Position, startOf } from "../problem.js";
import { quoted, type Report } from "../report.js";
import { Source } from "../source.js";
import { mapInSteps, type Steps } from "../steps.js";
import { isMapping } from "../values.js";
import { parseJson } from "./json.js";
import type { MapBudget } from "./limits.js";
import { TILED_LIMITS } from "./limits.js";
import { Part, text } from "./part.js";
import { parseTmx } from "./tmx.js";

type Kind = "map" | "tileset" | "template";

/** Opens the files of one map. */
export class Documents {
  constructor(
    private readonly files: Files,
    private readonly report: Report,
    private readonly budget: MapBudget,
  ) {}

  *open(file: string, kind: Kind, blame = (): Position => startOf(file)): Steps<Part | undefined> {
    const { report, budget } = this;
    const content = yield* this.textOf(file, blame);
    if (content === undefined) return undefined;
    budget.spend("characters", content.length, blame);
    const advice = `Name a ${kind} that Tiled has saved.`;
    if (!/\S/.test(content)) return report.error(startOf(file), `The file is empty. ${advice}`);

    const parse = /^\s*</.test(content) ? parseTmx : parseJson;
    const document = yield* report.withinFile(parse(new Source(file, content), report, budget));
    if (!document) return undefined;
    const root = new Part(document, report, document.value);
    if (!isMapping(root.value)) return root.mustBe(`a Tiled ${kind}`, advice);
    // Old versions of Tiled wrote no type.
    const { type = kind } = root.value;
    if (type === kind) return root;
    return root.error(
      `This is not a Tiled ${kind}: its type is ${quoted(JSON.stringify(type).replaceAll('"', ""))}. ${advice}`,
    );
  }

  /** Gives a function that reads the file a part names. Each file is read, and its problems reported, once. */
  follower<T>(kind: Kind, read: (root: Part) => Steps<T | undefined>): (reference: Part) => Steps<T | undefined> {
    const known = new Map<string, T | undefined>();
    const { files, report } = this;
    const open = this.open.bind(this);
    return function* (reference) {
      const written = reference.parse(text);
      if (written === undefined) return undefined;
      const blame = () => reference.position;
      const file = report.tryFiles(blame, () => files.resolve(reference.document.file, written));
      if (file === undefined) return undefined;
      if (!known.has(file)) {
        const root = yield* open(file, kind, blame);
        known.set(file, root && (yield* read(root)));
      }
      return known.get(file);
    };
  }

  private *textOf(file: string, blame: () => Position): Steps<string | undefined> {
    const { files, report } = this;
    const { fileBytes } = TILED_LIMITS;
    const pieces = report.tryFiles(blame, () => files.pieces?.(file, fileBytes) ?? [files.text(file, fileBytes)]);
    const text = pieces && (yield* report.withinFile(mapInSteps(pieces, (piece) => piece)))?.join("");
    yield;
    return text;
  }
}
