import { useEffect } from "preact/hooks";
import { ContestScreen } from "./contests/ContestScreen";
import { DeviceNotices } from "./device/Notices";
import { MovingSeat } from "./friends/MovingSeat";
import { Home } from "./home/Home";
import { Editor } from "./house/Editor";
import { SharedRules } from "./house/SharedRules";
import { StartingPoint } from "./house/StartingPoint";
import { PadScreen, TakingPen } from "./pad/PadScreen";
import { PrintSheet } from "./pad/PrintSheet";
import { SentPad } from "./pad/SentPad";
import { ReviewScreen } from "./review/ReviewScreen";
import { path } from "./router";
import { RulesScreen } from "./rules/RulesScreen";
import { settings } from "./settings";
import { hasServer } from "./site";
import { TableScreen } from "./table/TableScreen";

export function App() {
  const { fourColours } = settings.value;
  useEffect(() => {
    document.documentElement.classList.toggle("four-colours", fourColours);
  }, [fourColours]);
  return (
    <>
      <Screen />
      <DeviceNotices />
    </>
  );
}

function Screen() {
  const [, section, id, ...rest] = path.value.split("/");
  const [part] = rest;
  if (section === "table" && id && part === "seat") return <MovingSeat id={id} />;
  if (section === "table" && id) return <TableScreen key={id} id={id} />;
  if (section === "pad" && id === "sent" && hasServer) return <SentPad />;
  if (section === "pad" && id && part === "pen") return <TakingPen id={id} />;
  if (section === "pad" && id && part === "print") return <PrintSheet id={id} />;
  if (section === "pad" && id) return <PadScreen key={id} id={id} />;
  if (section === "review" && id) {
    return (
      <ReviewScreen key={id} id={id} place={rest.filter((n) => /^\d+$/.test(n)).map(Number)} />
    );
  }
  if (section === "daily" && id && hasServer) return <ContestScreen id={id} isDaily />;
  if (section === "challenge" && id && hasServer) return <ContestScreen id={id} />;
  if (section === "rules" && id) return <RulesScreen id={id} />;
  if (section === "house" && id === "shared") return <SharedRules />;
  if (section === "house") return id ? <Editor key={id} id={id} /> : <StartingPoint />;
  return <Home />;
}
