// Imported here and not by a stylesheet, so that the build lists its licence.
import "@fontsource-variable/inter/wght.css";
import { render } from "preact";
import { Gate } from "./shell/gate.js";

render(<Gate />, document.getElementById("app")!);
