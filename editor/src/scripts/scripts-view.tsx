import { FormContext, type FormProps } from "../forms/context.js";
import { Field } from "../forms/field.js";
import type { Schema } from "../forms/schema.js";
import { InheritedSetting } from "../forms/settings.js";
import { childOf } from "../json.js";

/** The key that holds the scripts of a kind of file, if it can have any. */
export function scriptsKeyOf({ schemas, draft }: Pick<FormProps, "schemas" | "draft">): string | undefined {
  const { properties = {} } = schemas.files[draft.kind] as Schema;
  return Object.keys(properties).find((key) => properties[key]!.holds === "scripts");
}

const SCRIPTS: Schema = { holds: "scripts", description: "The scripts of its type run as well as its own." };

/** A file's scripts by themselves, with the whole page to spread over. */
export function ScriptsView(props: FormProps) {
  const { draft } = props;
  const key = scriptsKeyOf(props)!;
  const value = childOf(draft.value, key);
  return (
    <FormContext.Provider value={{ ...props, Field }}>
      <div class="form-view">
        <div class="sheet scripts-sheet">
          {!value && <p class="muted">A script says what happens, and when. Choose a trigger, then add actions.</p>}
          <div class="line">
            <Field schema={SCRIPTS} value={value} path={[key]} label="Scripts" />
          </div>
          {!value && key in draft.inherited && (
            <div class="card settings">
              <InheritedSetting name={key} schema={SCRIPTS} />
            </div>
          )}
        </div>
      </div>
    </FormContext.Provider>
  );
}
