import { t } from "../../../shared/i18n";
import { IconButton, LONGEST_NAME, Segments, Select, TextInput } from "../../../shared/ui";
import { turnsOf } from "../entries";
import type { PadProps } from "../props";
import { dealsPlayed } from "../turns";
import { isClubs } from "../wayBack";
import { type Fact, type Facts, type Order, startOf } from "./corrections";
import { FixDialog, useCorrections } from "./FixDialog";

export function FixPlayers(props: PadProps) {
  const { pad, waiting } = props;
  const fixing = useCorrections(props);
  const { facts, correct, corrections } = fixing;
  const { ids } = facts.order;
  const nameOf = (id?: number, among = facts) => among[`name.${id ?? -1}`] ?? "";
  const next = dealsPlayed(pad, waiting);
  const from = startOf(pad, facts.order, next);
  const first = ids.indexOf(facts.starter ?? -1);
  const [turn] = turnsOf(pad);
  const dealer = ids.at(turn?.dealer === turn?.declarer ? first : first - 1);
  const whoStarted = pad.first_card
    ? t("pad.who_held", { card: pad.first_card })
    : t("pad.who_started");
  const swap = (seat: number) => {
    const swapped = ids.toSpliced(seat, 2, ...ids.slice(seat, seat + 2).reverse());
    const before = corrections.order;
    const isBack = swapped.join() === before?.over.ids.join();
    correct("order", { ids: swapped, from: isBack ? undefined : before?.value.from });
  };
  // While the order is the pad's own, "people have moved" means the move that the pad knows of.
  const setStart = (start: Order["from"]) => {
    const isKnown = start === "next" && ids.join() === pad.player_ids.join();
    correct("order", { ids, from: isKnown ? pad.seatings.at(-1)?.until : start });
  };
  const describe = (fact: Fact, among: Facts) => {
    if (fact === "starter") return t("pad.leads", { name: nameOf(among.starter, among) });
    if (fact !== "order") return String(among[fact]);
    const names = among.order.ids.map((id) => nameOf(id, among)).join(", ");
    const start = startOf(pad, among.order, next);
    return start ? t("pad.order_from", { names, deal: start + 1 }) : names;
  };
  return (
    <FixDialog
      {...{ ...props, ...fixing, describe }}
      title={t("pad.fix_players")}
      help={t("pad.fix_players_help")}
    >
      <fieldset class="fix-lines">
        <legend class="label">{t("pad.names")}</legend>
        {ids.map((id, seat) => (
          <div key={id} class="inline-form">
            <TextInput
              required
              autocomplete="off"
              autocapitalize="words"
              maxLength={LONGEST_NAME}
              aria-label={t("pad.player", { number: seat + 1 })}
              value={nameOf(id)}
              onChange={(name) => correct(`name.${id}`, name)}
            />
            <IconButton
              icon="up"
              label={t("house.earlier", { name: nameOf(id) })}
              disabled={seat === 0}
              onClick={() => swap(seat - 1)}
            />
            <IconButton
              icon="down"
              label={t("house.later", { name: nameOf(id) })}
              disabled={seat === ids.length - 1}
              onClick={() => swap(seat)}
            />
          </div>
        ))}
      </fieldset>
      {isClubs(pad.id) && <p class="muted small">{t("club.renaming_help")}</p>}
      {first >= 0 && (corrections.order || pad.seatings.length > 0) && (
        <WhyReordered {...{ from, next }} hasMoved={pad.seatings.length > 0} onChange={setStart} />
      )}
      {first >= 0 && (
        <div>
          <Segments
            label={whoStarted}
            options={ids}
            value={facts.starter}
            name={(id) => <span class="whole-name">{nameOf(id)}</span>}
            onChange={(id) => correct("starter", id)}
          />
          {!pad.first_card && from === 0 && (
            <p class="muted small">{t("pad.first_dealer", { name: nameOf(dealer) })}</p>
          )}
        </div>
      )}
    </FixDialog>
  );
}

interface WhyProps {
  /** The index of the first deal in the new order, once that is known. */
  from?: number;
  next: number;
  /** Whether the pad knows of an earlier change of chairs. */
  hasMoved: boolean;
  onChange(from: Order["from"]): void;
}

function WhyReordered({ from, next, hasMoved, onChange }: WhyProps) {
  const answer = from === undefined ? undefined : from ? "moved" : "wrong";
  const starts = Array.from({ length: Math.max(next, from ?? 0) }, (_, n) => n + 1);
  return (
    <div class="stack why-reordered">
      <Segments
        label={t("pad.why_reordered")}
        options={["wrong", "moved"] as const}
        value={answer}
        name={(option) => t(option === "moved" ? "pad.people_moved" : "pad.order_was_wrong")}
        onChange={(option) => onChange(option === "moved" ? "next" : 0)}
      />
      {answer === "moved" && (
        <Select
          label={t("pad.moved_when")}
          options={starts}
          value={from}
          name={(deal) => t("pad.after_deal", { deal })}
          onChange={onChange}
        />
      )}
      {answer && (
        <p class="muted small">
          {t(answer === "moved" ? "pad.people_moved_help" : "pad.order_was_wrong_help")}{" "}
          {answer === "wrong" && hasMoved && <strong>{t("pad.moves_forgotten")}</strong>}
        </p>
      )}
    </div>
  );
}
