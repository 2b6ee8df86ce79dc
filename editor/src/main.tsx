import { render } from "preact";

render(<h1>Populace</h1>, document.getElementById("app")!);
