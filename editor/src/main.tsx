import { render } from "preact";
import { Gate } from "./shell/gate.js";

render(<Gate />, document.getElementById("app")!);
