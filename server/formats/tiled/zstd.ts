import { createContext, Script } from "node:vm";
import { Decompress } from "fzstd";
import type { Budget } from "./budget.js";
import { TILED_LIMITS } from "./limits.js";
import type { Part } from "./part.js";

const RUN_LENGTH_BLOCK = 1;

/** fzstd allocates whatever window a frame asks for, up to 2 GB, so the frame is looked over first. */
function checkFrame(bytes: Buffer): void {
  if (bytes.readUInt32LE(0) !== 0xfd2fb528) throw new Error("not a zstd frame");
  const flags = bytes.readUInt8(4);
  const isOneSegment = (flags >> 5) & 1;
  const sizeStart = 6 - isOneSegment + [0, 1, 2, 4][flags & 3]!;
  const sizeLength = [isOneSegment, 2, 4, 8][flags >> 6]!;
  const descriptor = bytes.readUInt8(5);
  const window = isOneSegment
    ? bytes.readUIntLE(sizeStart, Math.min(sizeLength, 6))
    : 2 ** (10 + (descriptor >> 3)) * (1 + (descriptor & 7) / 8);
  if (window > TILED_LIMITS.zstdWindowBytes) throw new Error("its window is larger than any layer needs");

  let end = sizeStart + sizeLength;
  for (let isLast = 0; !isLast; ) {
    const block = bytes.readUIntLE(end, 3);
    isLast = block & 1;
    end += 3 + (((block >> 1) & 3) === RUN_LENGTH_BLOCK ? 1 : block >> 3);
  }
  const checksumLength = flags & 4;
  if (end + checksumLength !== bytes.length) throw new Error("it is not exactly one frame");
}

/** Like Node's own `inflateSync`, down to the error for too much output. */
export function unzstdSync(bytes: Buffer, { maxOutputLength }: { maxOutputLength: number }): Buffer {
  checkFrame(bytes);
  const blocks: Uint8Array[] = [];
  let length = 0;
  new Decompress((block) => {
    length += block.length;
    if (length > maxOutputLength) throw Object.assign(new Error("too long"), { code: "ERR_BUFFER_TOO_LARGE" });
    blocks.push(block);
  }).push(bytes, true);
  return Buffer.concat(blocks);
}

const callRun = new Script("run()");
const sandbox: { run?: () => unknown } = createContext();

/** One damaged block can keep fzstd copying for minutes without a call back. Only a `vm` timeout can stop it. */
export function withinZstdTime<T>(budget: Budget, layer: Part, run: () => T): T {
  const started = performance.now();
  sandbox.run = run;
  try {
    const result: T = callRun.runInContext(sandbox, { timeout: Math.ceil(budget.left("zstdSeconds") * 1000) + 1 });
    budget.spend("zstdSeconds", (performance.now() - started) / 1000, () => layer.position);
    return result;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    return budget.refuse("zstdSeconds", layer.position);
  } finally {
    sandbox.run = undefined;
  }
}
