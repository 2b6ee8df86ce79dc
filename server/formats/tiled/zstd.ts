import { Decompress } from "fzstd";
import { processorTime, withTimeout } from "../platform.js";
import { runFor, SLICE_MS, type Steps } from "../steps.js";

const RUN_LENGTH_BLOCK = 1;
const SMALLEST_WINDOW_BITS = 10;

const tooLong = () => Object.assign(new Error("too long"), { code: "ERR_BUFFER_TOO_LARGE" });

/**
 * Gives where each block of a frame begins, and narrows its window. fzstd allocates whatever window a frame asks for,
 * up to 2 GB, and moves it for each block. No more than `longest` is needed.
 */
function prepareFrame(frame: Uint8Array, longest: number): number[] {
  const numberAt = (start: number, length: number) => {
    if (start + length > frame.length) throw new RangeError("The frame ends too early.");
    return frame.subarray(start, start + length).reduceRight((sum, byte) => sum * 256 + byte, 0);
  };
  if (numberAt(0, 4) !== 0xfd2fb528) throw new Error("not a zstd frame");
  const flags = numberAt(4, 1);
  const isOneSegment = (flags >> 5) & 1;
  const sizeStart = 6 - isOneSegment + [0, 1, 2, 4][flags & 3]!;
  const sizeLength = [isOneSegment, 2, 4, 8][flags >> 6]!;

  let end = sizeStart + sizeLength;
  const starts: number[] = [];
  for (let isLast = 0; !isLast; ) {
    starts.push(end);
    const block = numberAt(end, 3);
    isLast = block & 1;
    end += 3 + (((block >> 1) & 3) === RUN_LENGTH_BLOCK ? 1 : block >> 3);
  }
  const checksumLength = flags & 4;
  if (end + checksumLength !== frame.length) throw new Error("it is not exactly one frame");

  // The window of a frame of one segment is its content.
  if (!isOneSegment) {
    const exponent = Math.max(0, Math.ceil(Math.log2(longest)) - SMALLEST_WINDOW_BITS);
    frame[5] = Math.min(frame[5]!, exponent << 3);
  } else if (numberAt(sizeStart, sizeLength) > longest) throw tooLong();
  return starts;
}

/** Like Node's own `inflateSync`, down to the error for too much output. */
export function* unzstd(bytes: Uint8Array, maxOutputLength: number): Steps<Uint8Array> {
  const output = new Uint8Array(maxOutputLength);
  let length = 0;
  const stream = new Decompress((block) => {
    if (length + block.length > maxOutputLength) throw tooLong();
    output.set(block, length);
    length += block.length;
  });
  let start = 0;
  for (const end of prepareFrame(bytes, maxOutputLength).slice(1)) {
    stream.push(bytes.subarray(start, end));
    start = end;
    yield;
  }
  stream.push(bytes.subarray(start), true);
  return output.subarray(0, length);
}

/** Processor time for one map. It is about four times what the least regular layers take, up to `most`. */
const ALLOWED_MS = { least: 400, perChunk: 0.2, perCell: 0.0002, most: 2500 };

/**
 * One damaged block can keep fzstd copying for minutes without a call back, and only a `vm` timeout can stop it.
 * What counts is processor time, so that a busy machine refuses no good map.
 */
export class ZstdTimer {
  private allowed = ALLOWED_MS.least;
  private spent = 0;

  /** Gives nothing if the time ran out. `unpack` may be stopped and run again. */
  *run<T>(chunks: readonly { width: number; height: number }[], unpack: () => Steps<T>): Steps<T | undefined> {
    for (const { width, height } of chunks) this.allowed += ALLOWED_MS.perChunk + ALLOWED_MS.perCell * width * height;
    const left = Math.min(this.allowed, ALLOWED_MS.most) - this.spent;
    for (let timeout = Math.ceil(left * 1.2); left > 0; timeout *= 2) {
      const steps = unpack();
      let taken = 0;
      let step: IteratorResult<void, T> | undefined;
      do {
        const before = processorTime();
        step = withTimeout(Math.ceil(timeout - taken), () => runFor(SLICE_MS, steps));
        taken += processorTime() - before;
        yield;
      } while (step && !step.done && taken < left);
      if (!step && taken < left) continue;
      this.spent += taken;
      return step?.done ? step.value : undefined;
    }
    return undefined;
  }
}
