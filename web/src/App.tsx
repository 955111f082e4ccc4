import { isClosed, isOnDevice } from "./backend";
import { AboutScreen } from "./features/about/AboutScreen";
import { Door } from "./features/about/Door";
import { AnalysisScreen } from "./features/analysis/AnalysisScreen";
import { ClubScreens } from "./features/club/Screens";
import { ContestScreen } from "./features/contests/ContestScreen";
import { DeviceNotices } from "./features/device/Notices";
import { DrillScreens, PrincipleScreens } from "./features/drills/Screens";
import { Home } from "./features/home/Home";
import { NotFound } from "./features/home/NotFound";
import { Editor } from "./features/house/editor/Editor";
import { GalleryRules, RulesIndex } from "./features/house/RulesIndex";
import { SharedRules } from "./features/house/SharedRules";
import { LearnScreen } from "./features/learn/LearnScreen";
import { PadScreen, TakingPen } from "./features/pad/PadScreen";
import { PrintSheet } from "./features/pad/PrintSheet";
import { SentPad } from "./features/pad/SentPad";
import { LinkScreen } from "./features/player/LinkScreen";
import { PlayerScreen } from "./features/player/PlayerScreen";
import { CoachScreen } from "./features/progress/CoachScreen";
import { ReviewScreen } from "./features/review/ReviewScreen";
import { RulesScreen } from "./features/rules/RulesScreen";
import { SharedScreen } from "./features/screen/Screens";
import { MovingSeat } from "./features/table/room/MovingSeat";
import { TableScreen } from "./features/table/TableScreen";
import { useLook } from "./shared/look/useLook";
import { address, path } from "./shared/router";
import { hasServer } from "./shared/site";
import { UndoNotices } from "./shared/ui";

export function App() {
  useLook();
  return (
    <>
      <Screen />
      <DeviceNotices />
      <UndoNotices />
    </>
  );
}

function Screen() {
  const [, section, id, ...rest] = path.value.split("/");
  const [part] = rest;
  if (section === "about" && !id) return <AboutScreen />;
  if (isClosed.value && !isOnDevice(id ?? "")) return <Door />;
  if (section === "tv") return <SharedScreen first={id} id={part} />;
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
  if (section === "challenge" && id && hasServer) return <ContestScreen id={id} sender={part} />;
  if (section === "player" && id === "link" && hasServer) {
    return <LinkScreen key={address.value} table={part} />;
  }
  if (section === "player" && !id) return <PlayerScreen />;
  if (!id && ["coach", "progress", "principles"].includes(section ?? "")) return <CoachScreen />;
  if (section === "analysis" && !id) return <AnalysisScreen />;
  if (section === "club" && hasServer) return <ClubScreens parts={[id ?? "", ...rest]} />;
  if (section === "learn" && id) return <LearnScreen key={id} rules={id} place={rest} />;
  if (section === "principles" && id) return <PrincipleScreens id={id} />;
  if (section === "drills") return <DrillScreens id={id} seed={part} />;
  if (!id && (section === "rules" || section === "house")) return <RulesIndex />;
  if (section === "rules" && id === "gallery" && part) return <GalleryRules id={part} />;
  if (section === "rules" && id) return <RulesScreen key={id} id={id} />;
  if (section === "house" && id === "shared") return <SharedRules key={address.value} />;
  if (section === "house" && id) return <Editor key={id} id={id} />;
  return section ? <NotFound /> : <Home />;
}
