import type { ComponentType } from "preact";
import { useState } from "preact/hooks";
import { InlineSelect } from "../controls/inline-select.js";
import { ConditionField } from "../scripts/conditions.js";
import { ScriptsField } from "../scripts/scripts.js";
import { StepsField } from "../scripts/steps.js";
import { brief, spaced } from "../wording.js";
import { ListField, RecordField, TupleField } from "./collection-fields.js";
import { type FieldProps, useForm } from "./context.js";
import { sortsNamedBy } from "./findable.js";
import { ObjectField } from "./object-field.js";
import { Problems } from "./problems.js";
import { formFor, formsOf, partsOf, recast, type Schema, type Shape, shapeOf, strayForm } from "./schema.js";
import { ChoiceField, NumberField, SwitchField, TextField } from "./simple-fields.js";

const HELD = { scripts: ScriptsField, condition: ConditionField, actions: StepsField };

const CONTROLS: Record<Shape, ComponentType<FieldProps & { takesOnlyNumbers: boolean }>> = {
  constant: () => null,
  choice: ChoiceField,
  text: TextField,
  number: NumberField,
  switch: SwitchField,
  tuple: TupleField,
  list: ListField,
  object: ObjectField,
  record: RecordField,
};

function nameOf(form: Schema): string {
  const parts = partsOf(form) ?? [];
  const names: Record<Shape, string> = {
    constant: brief(form.const ?? ""),
    choice: "word",
    text: sortsNamedBy(form) ? "name" : "text",
    number: "number",
    switch: "yes or no",
    tuple: parts.every(({ title }) => title) ? parts.map(({ title }) => title).join(", ") : `${parts.length} values`,
    list: "list",
    object: "details",
    record: form.propertyNames?.enum ? "one for each" : "table",
  };
  return form.title ? spaced(form.title) : names[shapeOf(form)!];
}

/** Any value, by its schema. One that can be written in several forms has a drop-down to choose among them. */
function Value(props: FieldProps) {
  const { schema, value, path, label } = props;
  const { draft } = useForm();
  // Two forms may both suit a value, such as a list and a pair.
  const [chosen, setChosen] = useState(-1);
  const forms = formsOf(schema);
  const preferred = [...forms.slice(chosen, chosen + 1), ...forms];
  // In a list, text could turn the whole list into another form.
  const takesOnlyNumbers = forms.length === 1 && shapeOf(forms[0]!) === "number" && typeof path.at(-1) === "string";
  const isSettled = value === undefined || (takesOnlyNumbers && typeof value === "string");
  const form = (isSettled ? preferred[0] : formFor(preferred, value)) ?? strayForm(value ?? "");
  const Control = CONTROLS[shapeOf(form)!];
  const all = forms.includes(form) || forms.length === 0 ? forms : [...forms, form];

  function change(index: string): void {
    setChosen(Number(index));
    draft.set(path, recast(value, all[Number(index)]!));
  }

  return (
    <>
      <Control {...props} schema={form} takesOnlyNumbers={takesOnlyNumbers} />
      {all.length > 1 && (
        <InlineSelect
          look="form-choice"
          label={`Form of ${label}`}
          help="Write it another way"
          value={`${all.indexOf(form)}`}
          options={all.map((each, index) => ({ value: `${index}`, label: nameOf(each) }))}
          onChange={change}
        >
          {nameOf(form)}
        </InlineSelect>
      )}
    </>
  );
}

export function Field(props: FieldProps) {
  const Control = props.schema.holds ? HELD[props.schema.holds] : Value;
  return (
    <>
      <Control {...props} />
      <Problems path={props.path} />
    </>
  );
}
