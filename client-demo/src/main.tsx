// Imported here and not by a stylesheet, so that the build lists its licence.
import "@fontsource-variable/inter/wght.css";
import { render } from "preact";
import { App } from "./ui/app.js";

render(<App />, document.getElementById("app")!);
