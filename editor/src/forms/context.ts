import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Json, KeyPath, Schemas } from "../../../server/protocol/editor.js";
import type { ViewProps } from "../draft.js";
import { existingPart } from "../json.js";
import type { Schema } from "./schema.js";

export interface FieldProps {
  schema: Schema;
  value: Json | undefined;
  path: KeyPath;
  /** Names its control. */
  label: string;
  /** Whether emptying it takes it out of the file. */
  isOptional?: boolean;
}

export interface FormProps extends ViewProps {
  schemas: Schemas;
}

/** `Field` comes by way of the context because fields hold fields, and modules may not import in a circle. */
export const FormContext = createContext<FormProps & { Field(props: FieldProps): preact.ComponentChildren }>(null!);

export const useForm = () => useContext(FormContext);

export const pathKey = (path: KeyPath) => path.map(encodeURIComponent).join("/");

/** The problems of one value, and of keys that are missing from it. */
export function useProblems(path: KeyPath) {
  const { problems, value } = useForm().draft;
  return problems.filter((problem) => problem.path && pathKey(existingPart(value, problem.path)) === pathKey(path));
}

/** What links a control to its label, its help and its problems. */
export function useControl({ path, label }: FieldProps) {
  const key = pathKey(path);
  const isInvalid = useProblems(path).some(({ severity }) => severity === "error");
  const described = `help:${key} problems:${key}`;
  return { id: `field:${key}`, "aria-label": label, "aria-invalid": isInvalid, "aria-describedby": described };
}

/** Waits for the page to be drawn, then moves to a field, or to the nearest that holds it. */
export function focusField(path: KeyPath, wanted = "input, textarea, select"): void {
  setTimeout(() => {
    const holders = path.map((_, cut) => `[data-path="${pathKey(path.slice(0, path.length - cut))}"]`);
    const holder = holders.map((selector) => document.querySelector(selector)).find(Boolean);
    const control = holder?.querySelector<HTMLElement>(wanted) ?? holder?.querySelector<HTMLElement>(".add, button");
    control?.focus();
    if (control instanceof HTMLInputElement) control.select();
  });
}
