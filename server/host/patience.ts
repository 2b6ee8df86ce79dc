import pTimeout from "p-timeout";

/** What `work` gives, or nothing if it takes too long. It is not called off. */
export const within = <T>(milliseconds: number, work: PromiseLike<T>) =>
  pTimeout(work, { milliseconds, message: false });
