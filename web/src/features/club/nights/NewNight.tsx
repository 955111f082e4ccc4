import { useState } from "preact/hooks";
import { type NewNight as Body, backend, type ClubState, type NightState } from "../../../backend";
import { strengthOf } from "../../../shared/court";
import { t } from "../../../shared/i18n";
import { newId } from "../../../shared/ids";
import { navigate } from "../../../shared/router";
import {
  ActionForm,
  Button,
  Pending,
  Segments,
  SheetPage,
  Switch,
  useLoaded,
} from "../../../shared/ui";
import { rulesName } from "../../home/listed";
import { GameChoice, useGameChoice } from "../games/GameChoice";
import { clubPath } from "../paths";
import { byName, isThisEvening } from "../words";

type Remainder = NonNullable<Body["remainder"]>;

export function NewNight({ club }: { club: ClubState }) {
  const earlier = useLoaded(club.id, () => earlierRound(club));
  if (earlier.value === undefined) return <Pending {...earlier} />;
  return <NightForm club={club} earlier={earlier.value} />;
}

function NightForm({ club, earlier }: { club: ClubState; earlier: NightState | null }) {
  const choice = useGameChoice(
    club,
    earlier ? { name: rulesName(earlier), players: tableSize(earlier) } : {},
  );
  const [ticked, setTicked] = useState(earlier ? presentAt(earlier) : []);
  const [wish, setWish] = useState({
    pads: earlier?.kind === "pad",
    duplicate: earlier?.is_duplicate ?? false,
    remainder: "",
    bots: "strong",
  });
  const change = (more: Partial<typeof wish>) => setWish({ ...wish, ...more });
  const { pads, bots } = wish;
  const able = club.members.filter((each) => pads || each.has_device).map(({ member }) => member);
  const members = able.filter((member) => ticked.includes(member));
  const duplicate = wish.duplicate && !pads;
  const size = choice.body.players;
  const remainders = [
    !pads && "bots",
    !duplicate && choice.sizes.length > 1 && "sizes",
    "sit_out",
  ].filter(Boolean) as Remainder[];
  const remainder = remainders.find((each) => each === wish.remainder) ?? remainders[0];
  const left = members.length % size;
  const busy = club.members.filter(
    ({ member }) => members.includes(member) && club.playing.includes(member),
  );
  const [attempt] = useState(newId);
  const draw = async () => {
    const body = { ...choice.body, members, pads, duplicate, remainder, bots, attempt };
    const { id } = await backend.drawNight({ club_id: club.id, body });
    navigate(clubPath(club.id, "night", id), { replace: true });
  };
  return (
    <SheetPage kind="club" title={t("night.new")} to={clubPath(club.id)} label={club.name}>
      <ActionForm
        label={t(busy.length ? "night.draw_anyway" : "night.draw")}
        data-action="draw"
        act={draw}
      >
        <Segments
          label={t("night.where")}
          isLabelUnseen
          options={[false, true]}
          value={pads}
          name={(option) => t(option ? "night.on_pads" : "night.online")}
          onChange={(pads) => change({ pads })}
        />
        <Present club={club} able={able} members={members} onChange={setTicked} />
        <GameChoice choice={choice} isOnline={!pads} />
        {!pads && (
          <Switch
            label={
              <>
                <strong>{t("night.duplicate")}</strong>
                <small class="muted block">{t("night.duplicate_help")}</small>
              </>
            }
            value={duplicate}
            onChange={(duplicate) => change({ duplicate })}
          />
        )}
        {left > 0 && remainder && (
          <Segments
            label={t("night.remainder", { present: members.length, size })}
            options={remainders}
            value={remainder}
            name={(option) =>
              t(`night.remainders.${option}`, { count: option === "bots" ? size - left : left })
            }
            onChange={(remainder) => change({ remainder })}
          />
        )}
        {left > 0 && remainder === "bots" && (
          <Segments
            label={t("home.bots")}
            options={LEVELS}
            value={bots}
            name={strengthOf}
            onChange={(bots) => change({ bots })}
          />
        )}
        {duplicate && members.length < (remainder === "bots" ? size + 1 : 2 * size) && (
          <p class="muted">{t("night.lone_table")}</p>
        )}
        {busy.length > 0 && (
          <p class="caution" role="status">
            {t("night.still_playing", { names: busy.map(({ name }) => name) })}
          </p>
        )}
      </ActionForm>
    </SheetPage>
  );
}

/** Reads this evening's latest night, whose choices a second round or a new draw starts from. */
async function earlierRound({ id, nights: [latest] }: ClubState): Promise<NightState | null> {
  return latest && isThisEvening(latest)
    ? backend.readNight({ club_id: id, night_id: latest.id })
    : null;
}

const presentAt = ({ tables, sitting_out }: NightState) =>
  [
    ...tables.flatMap(({ seats }) => seats).filter((seat) => !seat.has_stand_in),
    ...sitting_out,
  ].map(({ member }) => member);

/** Gives the commonest size of table, since a table or two may have taken the remainder. */
function tableSize({ tables }: NightState): number | undefined {
  const sizes = tables.map(({ seats }) => seats.length);
  const count = (size: number) => sizes.filter((each) => each === size).length;
  return sizes.toSorted((a, b) => count(b) - count(a))[0];
}

/** The bots at a night all play alike, so that no table is easier than another. */
const LEVELS = ["gentle", "casual", "strong", "expert"];

interface PresentProps {
  club: ClubState;
  able: string[];
  members: string[];
  onChange(members: string[]): void;
}

function Present({ club, able, members, onChange }: PresentProps) {
  const isAll = members.length === able.length;
  return (
    <fieldset class="present">
      <legend class="label">{t("night.present", { number: members.length })}</legend>
      <div>
        {byName(club.members).map(({ member, name }) => (
          <label key={member} class="row">
            <input
              type="checkbox"
              class="check"
              checked={members.includes(member)}
              disabled={!able.includes(member)}
              onChange={({ currentTarget: { checked } }) =>
                onChange(checked ? [...members, member] : members.filter((each) => each !== member))
              }
            />
            <span>
              {name} {!able.includes(member) && <small class="block">{t("club.no_device")}</small>}
              {able.includes(member) && club.playing.includes(member) && (
                <small class="block muted">{t("night.playing")}</small>
              )}
            </span>
          </label>
        ))}
      </div>
      <Button onClick={() => onChange(isAll ? [] : able)}>
        {t(isAll ? "night.tick_none" : "night.tick_all")}
      </Button>
    </fieldset>
  );
}
