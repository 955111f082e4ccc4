// The rules, and the cards that each player was dealt.
import { useState } from "preact/hooks";
import { type AnalysisSetup, backend } from "../../backend";
import { language, t } from "../../shared/i18n";
import { navigate } from "../../shared/router";
import {
  Button,
  Problem,
  Segments,
  Select,
  submitted,
  TextInput,
  useAction,
} from "../../shared/ui";
import { numberOf, seatName, seatsFrom } from "../coach/numbering";
import { rulesInLink, rulesOfLink, type Study, studyPath } from "../coach/study";
import { ruleOptions } from "../home/new-game/RuleOption";
import { usePresets } from "../rules/usePresets";
import { Deck } from "./Deck";
import { emptyStudy, withHand } from "./lines";

interface HandsProps {
  study: Study;
  setup: AnalysisSetup;
  /** The reader has come back to change something, and says when they are done. */
  isEditing: boolean;
  onChange(study: Study): void;
  onDone(): void;
}

export function Hands({ study, setup, isEditing, onChange, onDone }: HandsProps) {
  const [picked, setSeat] = useState(study.seat);
  const [isOverfull, setOverfull] = useState(false);
  const { deck, hand_size: size, players } = setup;
  const seat = picked < players && isEditing ? picked : study.seat;
  const hand = study.hands[seat] ?? [];
  const toggle = (card: string) => {
    const cards = hand.includes(card) ? hand.filter((each) => each !== card) : [...hand, card];
    const isTooMany = cards.length > Math.max(size, hand.length);
    setOverfull(isTooMany);
    if (!isTooMany) onChange(withHand(study, seat, cards));
  };
  const marks = (card: string) => {
    const holder = study.hands.findIndex((cards) => cards.includes(card));
    const isOthers = holder >= 0 && holder !== seat;
    return {
      title: isOthers ? seatName(study.seat, holder, players) : undefined,
      "aria-pressed": holder === seat,
      "data-seat": isOthers ? numberOf(study.seat, holder, players) : undefined,
      onClick: () => toggle(card),
    };
  };
  const asked = seat === study.seat ? "analysis.tap_own" : "analysis.tap_other";
  return (
    <div class="stack hand-entry">
      <section class="sheet paper stack">
        <RulesChoice study={study} setup={setup} onChange={onChange} />
        {isEditing && (
          <Segments
            label={t("analysis.whose")}
            options={seatsFrom(study.seat, players)}
            value={seat}
            name={(each) => seatName(study.seat, each, players)}
            onChange={(each) => {
              setSeat(each);
              setOverfull(false);
            }}
          />
        )}
      </section>
      <p class="row spread" role="status">
        <span>{t(isOverfull ? "analysis.full" : asked)}</span>
        <b class="number held-count">{t("analysis.count", { held: hand.length, size })}</b>
      </p>
      <Deck deck={deck} marks={marks} />
      <section class="sheet paper">
        <Typing
          key={seat}
          study={study}
          onRead={(cards) => {
            const both = [...new Set([...hand, ...cards])];
            onChange(withHand(study, seat, both.length > size ? cards : both));
          }}
        />
      </section>
      {isEditing && (
        <Button
          class="primary large"
          disabled={study.hands[study.seat]?.length !== size}
          onClick={onDone}
        >
          {t("analysis.done")}
        </Button>
      )}
    </div>
  );
}

/** The deal stays under other rules. With other players only the own cards do, and Back undoes it. */
function RulesChoice({ study, setup, onChange }: Pick<HandsProps, "study" | "setup" | "onChange">) {
  const options = ruleOptions(usePresets().value).filter(({ facts }) => facts);
  const current = options.find(({ id, name }) => id === study.rules || name === setup.page.name);
  const change = (rules: string, players?: number) => {
    const { seat, declarer, hands, moves, lines, at } = study;
    const begun = { ...emptyStudy(rules, players), hands: [hands[seat] ?? []] };
    const next =
      players === setup.players ? { ...begun, seat, declarer, hands, moves, lines, at } : begun;
    if (moves.length) navigate(studyPath(next));
    else onChange(next);
  };
  const choose = async (id: string) => {
    const { source, facts } = options.find((each) => each.id === id) ?? {};
    const isSeated = facts && setup.players in facts.deal_counts;
    if (source) change(await rulesInLink(source), isSeated ? setup.players : undefined);
  };
  return (
    <div class="rules-and-players">
      <Select
        label={t("home.rules")}
        options={options.map(({ id }) => id)}
        value={current?.id ?? study.rules}
        name={(id) => options.find((each) => each.id === id)?.name ?? setup.page.name}
        onChange={choose}
      />
      {setup.page.players.length > 1 && (
        <Select
          label={t("home.players")}
          options={setup.page.players}
          value={setup.players}
          name={String}
          onChange={(players) => change(study.rules, players)}
        />
      )}
    </div>
  );
}

/** What is typed joins the hand, or replaces it if there is no room for both. */
function Typing({ study, onRead }: { study: Study; onRead(cards: string[]): void }) {
  const [text, setText] = useState("");
  const { run, problem, isBusy } = useAction();
  const read = async () => {
    const body = { rules: await rulesOfLink(study.rules), players: study.players, text };
    onRead(await backend.readTypedHand({ body, lang: language() }));
    setText("");
  };
  return (
    <form class="stack" onSubmit={submitted(() => text.trim() && run(read))}>
      <div class="inline-form">
        <TextInput
          aria-label={t("analysis.type")}
          placeholder={t("analysis.example")}
          autocomplete="off"
          autocorrect="off"
          spellcheck={false}
          value={text}
          onChange={setText}
        />
        <Button type="submit" disabled={isBusy}>
          {t("analysis.enter")}
        </Button>
      </div>
      <Problem reason={problem} />
    </form>
  );
}
