/** Text in which `[E]` is drawn as a key. */
export const Keyed = ({ text }: { text: string }) => (
  <span>
    {text.split(/\[(.+?)\]/).map((part, index) =>
      index % 2 ? (
        <kbd key={part} data-key={part}>
          {part}
        </kbd>
      ) : (
        part
      ),
    )}
  </span>
);
