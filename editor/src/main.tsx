// Imported here and not by a stylesheet, so that the build lists its licence.
import "@fontsource-variable/inter/wght.css";
import { render } from "preact";
import { guardAgainstRepeats } from "./controls/repeat-guard.js";
import { Gate } from "./shell/gate.js";

guardAgainstRepeats();
render(<Gate />, document.getElementById("app")!);
