import "./shared/styles/base.css";
import "./shared/styles/controls.css";
import { render } from "preact";
import { App } from "./App";
import { isKept, resumeInstalling, warmUp } from "./backend";
import { enterByLink } from "./features/about/Door";
import { copyChanges } from "./features/house/copies";
import { upgradeDrafts } from "./features/house/saved";
import { upgradeOutbox } from "./features/pad/sync/upgrade";
import { followPlayer } from "./features/player/sync";
import { reviewInSpareTime } from "./features/progress/spare-time";
import { loadLanguage } from "./shared/i18n";
import { settings } from "./shared/settings";
import { keepNoticesCurrent } from "./shared/ui";

// Python takes longest, so it goes first. On a first visit it would hold up the page's own files.
if (isKept()) warmUp(false).catch(() => {}); // whoever needs it is told
await loadLanguage(settings.value.language).catch((error) => {
  // Without a catalogue the app can say nothing, so the page has this notice in every language.
  const notice = (document.querySelector("template") as HTMLTemplateElement).content;
  notice.querySelector("button")?.addEventListener("click", () => location.reload());
  document.body.append(notice);
  throw error;
});
await enterByLink();
copyChanges();
followPlayer();
render(<App />, document.getElementById("app") as HTMLElement);
void upgradeOutbox();
void upgradeDrafts();
resumeInstalling();
keepNoticesCurrent();
reviewInSpareTime();
