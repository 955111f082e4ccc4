import { useState } from "preact/hooks";
import {
  backend,
  type ClubState,
  type GameSeats,
  type SeasonName,
  type SeatHolder,
} from "../../../backend";
import { t } from "../../../shared/i18n";
import { ActionForm, Dialog, IconButton, Problem, Select, useLoaded } from "../../../shared/ui";
import { seatName } from "../words";
import { dayOf, timeOn, WhenFields, type Who, WhoField } from "./fields";

interface CorrectProps {
  club_id: string;
  game_id: string;
  onChanged(): void;
  onClose(): void;
}

/** Lets an organiser say who held each seat of a game and, once it has a result, when it was. */
export function CorrectGame(props: CorrectProps) {
  const { club_id, game_id, onClose } = props;
  const loaded = useLoaded(game_id, async () => {
    const [club, game, { seasons }] = await Promise.all([
      backend.readClub({ club_id }),
      backend.readClubGame({ club_id, game_id }),
      backend.readStandings({ club_id }),
    ]);
    return { club, game, seasons };
  });
  return (
    <Dialog title={t("club.correct_game")} onClose={onClose}>
      <Problem reason={loaded.problem} retry={loaded.reload} />
      {loaded.value && <Form {...props} {...loaded.value} />}
    </Dialog>
  );
}

interface Spell {
  who: Who;
  from_deal: number;
}

const spellOf = ({ member, name, is_bot, from_deal }: SeatHolder): Spell => ({
  who: member ? { member } : is_bot ? {} : { guest: name },
  from_deal,
});

interface FormProps extends CorrectProps {
  club: ClubState;
  game: GameSeats;
  seasons: SeasonName[];
}

function Form({ club_id, game_id, club, game, seasons, onChanged, onClose }: FormProps) {
  const [stored] = useState({
    seats: game.holders.map((seat) => seat.map(spellOf)),
    when: { day: dayOf(game.at ?? 0), season: game.season ?? 1 },
  });
  const [seats, setSeats] = useState(stored.seats);
  const [when, setWhen] = useState(stored.when);
  const save = async () => {
    // A seat that was not touched here may have changed hands since the form was opened.
    const holders = seats.map((seat, n) =>
      seat === stored.seats[n] ? null : seat.map(({ who, from_deal }) => ({ ...who, from_deal })),
    );
    const at = when.day === stored.when.day ? undefined : timeOn(when.day, game.at ?? 0);
    const body = {
      ...(seats !== stored.seats && { holders }),
      ...(when !== stored.when && { at, season: when.season }),
    };
    await backend.correctGame({ club_id, game_id, body });
    onChanged();
    onClose();
  };
  const known = game.holders.flat();
  // A game that is in play can change hands from the deal that is next.
  const lastDeal = Math.max(game.deals_done - +game.is_over, ...known.map((h) => h.from_deal));
  return (
    <ActionForm label={t("club.save")} act={save}>
      <h3>{t("club.who_played")}</h3>
      <p class="muted small">{t("club.who_played_help")}</p>
      {seats.map((spells, seat) => {
        const change = (changed: Spell[]) => setSeats(seats.with(seat, changed));
        const next = (spells.at(-1)?.from_deal ?? 0) + 1;
        return spells.map((spell, n) => (
          <div key={`${seat}.${n}`} class={n ? "seat-line took-over" : "seat-line"}>
            <WhoField
              label={n ? t("club.then") : seatName(seat)}
              members={[...club.members, ...known]}
              others={game.kind === "pad" ? ["guest"] : ["guest", "bot"]}
              value={spell.who}
              mayBeNameless={spell.who === stored.seats[seat]?.[n]?.who}
              onChange={(who) => change(spells.with(n, { ...spell, who }))}
            />
            {n > 0 ? (
              <>
                <Select
                  label={t("club.from_deal")}
                  options={between(
                    spells[n - 1]?.from_deal ?? 0,
                    spells[n + 1]?.from_deal ?? lastDeal + 1,
                  )}
                  value={spell.from_deal}
                  name={(deal) => String(deal + 1)}
                  onChange={(from_deal) => change(spells.with(n, { ...spell, from_deal }))}
                />
                <IconButton
                  icon="bin"
                  label={t("club.drop_holder")}
                  onClick={() => change(spells.toSpliced(n, 1))}
                />
              </>
            ) : (
              lastDeal > 0 && (
                <IconButton
                  icon="plus"
                  label={t("club.add_holder", { number: seat + 1 })}
                  disabled={next > lastDeal}
                  onClick={() => change([...spells, { who: undefined, from_deal: next }])}
                />
              )
            )}
          </div>
        ));
      })}
      {game.at !== null && <WhenFields seasons={seasons} value={when} onChange={setWhen} />}
    </ActionForm>
  );
}

const between = (low: number, high: number) =>
  Array.from({ length: high - low - 1 }, (_, n) => low + 1 + n);
