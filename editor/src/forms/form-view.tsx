import { useState } from "preact/hooks";
import { asObject } from "../json.js";
import { matcher, spaced } from "../wording.js";
import { FormContext, type FormProps } from "./context.js";
import { Field } from "./field.js";
import { keysLeft, keysShown, propertyOf } from "./object-field.js";
import { Problems } from "./problems.js";
import type { Schema } from "./schema.js";
import { InheritedSetting, OwnSetting, UnsetSetting } from "./settings.js";

/** What the file sets, then what it inherits, and beside them all else that it could set. */
export function FormView(props: FormProps) {
  const { draft, schemas } = props;
  const [search, setSearch] = useState("");
  const schema = schemas.files[draft.kind] as Schema;
  const required = schema.required?.filter((key) => !Object.hasOwn(draft.inherited, key));
  const own = keysShown({ required }, asObject(draft.value)).filter((key) => key !== "$schema");
  const inherited = Object.keys(draft.inherited).filter((key) => !own.includes(key));
  const unset = keysLeft(schema, [...own, ...inherited, "$schema"]);
  const matches = matcher(search);
  const byName = unset.filter((key) => matches(spaced(key)));
  const found = new Set([
    ...byName,
    ...unset.filter((key) => matches(spaced(key), propertyOf(schema, key).description)),
  ]);
  const elsewhere = search ? [...own, ...inherited].filter((key) => matches(spaced(key))) : [];
  const about = (name: string) => ({ name, schema: propertyOf(schema, name) });

  return (
    <FormContext.Provider value={{ ...props, Field }}>
      <div class="form-view">
        <div class="sheet">
          <Problems path={[]} />
          <section class="card settings" aria-label="Set in this file">
            {own.map((key) => (
              <OwnSetting key={key} {...about(key)} isRequired={required?.includes(key) ?? false} />
            ))}
            {own.length === 0 && <p class="empty">This file sets nothing yet. Add a setting from the list.</p>}
          </section>
          {inherited.length > 0 && <h2>Inherited</h2>}
          {inherited.length > 0 && (
            <section class="card settings" aria-label="Inherited">
              {inherited.map((key) => (
                <InheritedSetting key={key} {...about(key)} />
              ))}
            </section>
          )}
        </div>
        {unset.length > 0 && (
          <aside class="more-settings" aria-label="More settings">
            <h2>Add a setting</h2>
            <input
              type="search"
              aria-label="Find a setting"
              placeholder={`Search ${unset.length} more`}
              value={search}
              onInput={({ currentTarget }) => setSearch(currentTarget.value)}
              onKeyDown={({ key, currentTarget }) =>
                key === "Enter" && setTimeout(() => currentTarget.parentElement!.querySelector("button")?.click())
              }
            />
            <div class="scrolls">
              {elsewhere.map((key) => (
                <button key={key} type="button" class="quiet" onClick={() => props.open(draft.file, [key])}>
                  Go to {spaced(key)}
                </button>
              ))}
              {[...found].map((key) => (
                <UnsetSetting key={key} {...about(key)} />
              ))}
              {found.size + elsewhere.length === 0 && <p class="empty">Nothing matches.</p>}
            </div>
          </aside>
        )}
      </div>
    </FormContext.Provider>
  );
}
