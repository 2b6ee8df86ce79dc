import { path } from "../formats/platform.js";
import { formatProblem } from "../formats/problem.js";
import type { Steps } from "../formats/steps.js";
import { type ContentInCode, defineContent, isInCode } from "../loading/define-content.js";
import { type Content, loadForOwnArt } from "../loading/load-content.js";
import type { Log } from "../loading/log.js";
import { isPrebuilt, type PrebuiltContent } from "../loading/prebuilt.js";
import { Reloader, watchFolder } from "../loading/reloader.js";
import { type Options, usageError } from "./options.js";

/** A folder's source is kept while any room uses it, so the next room after a pause reads the folder afresh. */
const byFolder = new Map<string, ContentSource>();
const byObject = new WeakMap<object, ContentSource>();

const loaded = (content: Content | ContentInCode | PrebuiltContent) =>
  "grid" in content ? defineContent(content) : isPrebuilt(content) ? loadForOwnArt(content) : content;

interface Subscriber {
  wantsWatching: boolean;
  take(content: Content): void;
}

/** Content that is loaded once, and reloaded once, for all the rooms that were given it. */
export class ContentSource {
  private readonly reloader: Reloader;
  private readonly users = new Set<Subscriber>();
  private watching?: Promise<(() => Promise<void>) | undefined>;

  private constructor(
    content: Content,
    private readonly log: Log,
    private readonly folder?: string,
  ) {
    for (const warning of content.warnings) log.warn(formatProblem(warning));
    this.reloader = new Reloader(content, log);
    this.reloader.apply = () => this.handOver();
  }

  /** Throws if the content has errors. */
  static of(
    { content: given, watch }: Pick<Options<never>, "content" | "watch">,
    { caller, log }: { caller: string; log: Log },
  ): ContentSource {
    const content = given as string | Content | ContentInCode | PrebuiltContent;
    if (typeof content === "string") {
      const folder = path.resolve(content);
      return byFolder.get(folder) ?? new ContentSource(loadForOwnArt(content), log, folder);
    }
    const source = byObject.get(content) ?? new ContentSource(loaded(content), log);
    byObject.set(content, source);
    if (watch && isInCode(source.content)) throw usageError(caller, 'content in code has no folder to "watch".');
    // Files may have been saved while no room was watching.
    if (watch && !source.watching) source.reload();
    return source;
  }

  get content(): Content {
    return this.reloader.content;
  }

  /** With errors it changes nothing, logs them, and gives `false`. */
  reload(changed?: readonly string[]): boolean {
    return this.reloader.queue.finish(this.reloader.reload(changed));
  }

  /** Returns a function that ends the use. */
  use(user: Subscriber): () => void {
    this.users.add(user);
    if (this.folder) byFolder.set(this.folder, this);
    if (user.wantsWatching) this.watching ??= this.watch();
    return () => {
      this.users.delete(user);
      if (this.folder && this.users.size === 0) byFolder.delete(this.folder);
      if ([...this.users].some(({ wantsWatching }) => wantsWatching)) return;
      void this.watching?.then((stop) => stop?.());
      this.watching = undefined;
    };
  }

  private *handOver(): Steps {
    for (const user of [...this.users]) {
      yield;
      if (this.users.has(user)) user.take(this.content);
    }
  }

  private watch() {
    const { folder, dependsOn, queue } = this.content;
    const onError = (error: unknown) => void this.log.error(`Changes to content may go unnoticed: ${error}`);
    return watchFolder(folder.root, dependsOn, (files) => queue.add(this.reloader.reload(files)), onError).catch(
      onError,
    );
  }
}
