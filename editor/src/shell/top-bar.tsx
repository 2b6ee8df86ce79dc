import { useRef } from "preact/hooks";
import { signOut } from "../api.js";
import { Icon } from "../controls/icon.js";
import icon from "../icon.svg";
import { linkTo } from "./address.js";

interface Props {
  screens: string[];
  current: string | undefined;
  file: string | undefined;
  builder: string;
  unsaved: number;
  strays: number;
  onStrays(): void;
  onFind(): void;
  onSaveAll(): void;
}

export function TopBar({ screens, current, file, builder, unsaved, strays, onStrays, onFind, onSaveAll }: Props) {
  const lastFile = useRef(file);
  lastFile.current = file ?? lastFile.current;
  return (
    <header class="top-bar">
      <span class="brand">
        <img src={icon} alt="" width={24} height={24} />
        Populace
      </span>
      <nav class="row grow" aria-label="Screens">
        <a href={linkTo(lastFile.current ? { file: lastFile.current } : {})} aria-current={!current && "page"}>
          Files
        </a>
        {screens.map((screen) => (
          <a key={screen} href={linkTo({ screen })} aria-current={screen === current && "page"}>
            {screen}
          </a>
        ))}
      </nav>
      {strays > 0 && (
        <button type="button" onClick={onStrays}>
          Other drafts <span class="badge">{strays}</span>
        </button>
      )}
      {unsaved > 0 && (
        <button type="button" class="save-all" onClick={onSaveAll}>
          Save all <span class="badge warning">{unsaved}</span>
        </button>
      )}
      <button type="button" onClick={onFind}>
        <Icon name="find" /> Open a file <kbd>Ctrl K</kbd>
      </button>
      <a href="/" target="_blank" rel="noreferrer">
        Play
      </a>
      <span class="builder">{builder}</span>
      <button type="button" onClick={signOut}>
        Sign out
      </button>
    </header>
  );
}
