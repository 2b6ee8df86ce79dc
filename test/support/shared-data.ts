import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** Declares a suite over one folder of ../shared/data, or a skipped test that says it is absent. */
export function describeWithData(title, folder, suite) {
  const dir = fileURLToPath(new URL(`../../../shared/data/${folder}`, import.meta.url));
  describe(title, () => {
    if (existsSync(dir)) suite(dir);
    else it(`is skipped, because ../shared/data/${folder} is absent`);
  });
}
