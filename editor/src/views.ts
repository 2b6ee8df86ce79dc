import type { ComponentType } from "preact";
import type { Draft, ViewProps } from "./draft.js";

/** A way to see an open file, beside its form and its text. */
export interface Tab {
  title: string;
  appliesTo(draft: Draft): boolean;
  View: ComponentType<ViewProps>;
}

export interface ScreenProps extends Omit<ViewProps, "draft"> {
  /** Loads the file if need be, and draws the screen again once it is there. The shell saves what is changed. */
  draftOf(file: string): Draft | undefined;
}

/** A page of its own, listed in the top bar. */
export interface Screen {
  title: string;
  View: ComponentType<ScreenProps>;
}
