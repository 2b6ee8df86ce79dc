import type { Files } from "../files.js";
import { type Position, startOf } from "../problem.js";
import { quoted, type Report } from "../report.js";
import { Source } from "../source.js";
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

  open(file: string, kind: Kind, blame = (): Position => startOf(file)): Part | undefined {
    const { report, budget } = this;
    const content = report.tryFiles(blame, () => this.files.text(file, TILED_LIMITS.fileBytes));
    if (content === undefined) return undefined;
    budget.spend("characters", content.length, blame);
    const advice = `Name a ${kind} that Tiled has saved.`;
    if (!/\S/.test(content)) return report.error(startOf(file), `The file is empty. ${advice}`);

    const parse = /^\s*</.test(content) ? parseTmx : parseJson;
    const document = report.withinFile(() => parse(new Source(file, content), report, budget));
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
  follower<T>(kind: Kind, read: (root: Part) => T | undefined): (reference: Part) => T | undefined {
    const known = new Map<string, T | undefined>();
    return (reference) => {
      const written = reference.parse(text);
      if (written === undefined) return undefined;
      const blame = () => reference.position;
      const file = this.report.tryFiles(blame, () => this.files.resolve(reference.document.file, written));
      if (file === undefined) return undefined;
      if (!known.has(file)) {
        const root = this.open(file, kind, blame);
        known.set(file, root && read(root));
      }
      return known.get(file);
    };
  }
}
