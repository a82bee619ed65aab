import "../ui/theme.css";
import "./editor.css";
import "./panels.css";
import "./simulation.css";
import "./text.css";
import { createRoot } from "react-dom/client";
import { call, readFile, reasonOf } from "./api";
import { App } from "./App";
import { Saving, startingText } from "./Saving";
import { Session } from "./Session";
import { Simulator } from "./Simulator";

const root = createRoot(document.getElementById("app") ?? document.body);
try {
  const file = await readFile();
  const text = startingText(file);
  const session = new Session(file.path, text, await call(file.path, text, "view", {}));
  root.render(
    <App session={session} saving={new Saving(session, file)} simulator={new Simulator(session)} />,
  );
} catch (error) {
  root.render(<p className="banner error">The editor could not start: {reasonOf(error)}</p>);
}
