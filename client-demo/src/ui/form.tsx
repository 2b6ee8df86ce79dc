import type { ComponentChildren, ComponentProps } from "preact";

type Values = Record<string, string | undefined>;

/** The fields keep their own text, so whatever a password manager puts in them is what is sent. */
export function Form({ onSend, children }: { onSend(values: Values): void; children: ComponentChildren }) {
  function submit(event: SubmitEvent): void {
    event.preventDefault();
    onSend(Object.fromEntries(new FormData(event.target as HTMLFormElement)) as Values);
  }
  return (
    <form class="stack" method="post" onSubmit={submit}>
      {children}
    </form>
  );
}

export const Field = ({ label, ...input }: { label: string } & ComponentProps<"input">) => (
  <label>
    {label}
    <input required autocapitalize="off" spellcheck={false} {...input} />
  </label>
);
