import "./club.css";
import "./nights/night.css";
import { ClubPage } from "./ClubPage";
import { FoundClub } from "./Joining";
import { MemberPage } from "./MemberPage";
import { NightDealPage } from "./nights/NightDeal";
import { NightPage } from "./nights/NightPage";

/** `parts` are those of the path, after "club". */
export function ClubScreens({ parts: [id, section, item, number] }: { parts: string[] }) {
  if (!id) return <FoundClub />;
  if (section === "night" && item && /^[1-9]\d*$/.test(number ?? "")) {
    return <NightDealPage club={id} night={item} index={Number(number) - 1} />;
  }
  if (section === "night" && item) return <NightPage key={item} club={id} id={item} />;
  if (section === "member" && item) {
    return <MemberPage key={item} club={id} id={item} season={Number(number) || undefined} />;
  }
  return <ClubPage key={id} id={id} section={section} item={item} />;
}
