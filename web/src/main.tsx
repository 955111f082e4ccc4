import "./styles/base.css";
import "./styles/controls.css";
import { render } from "preact";
import { App } from "./App";
import { resumeInstalling } from "./backend";
import { copyChanges } from "./house/copies";
import { loadLanguage } from "./i18n";
import { settings } from "./settings";

await loadLanguage(settings.value.language);
copyChanges();
render(<App />, document.getElementById("app") as HTMLElement);
resumeInstalling();
