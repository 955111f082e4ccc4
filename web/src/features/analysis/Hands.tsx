// The rules, and the cards that each player was dealt.
import { useState } from "preact/hooks";
import { type AnalysisSetup, backend } from "../../backend";
import { language, t } from "../../shared/i18n";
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
import { rulesInLink, rulesOfLink, type Study } from "../coach/study";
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
          onRead={(cards) => onChange(withHand(study, seat, cards))}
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

/** Other rules or another number of players make another deal, so only the own cards stay. */
function RulesChoice({ study, setup, onChange }: Pick<HandsProps, "study" | "setup" | "onChange">) {
  const options = ruleOptions(usePresets().value).filter(({ facts }) => facts);
  const current = options.find(({ id, name }) => id === study.rules || name === setup.page.name);
  const change = (rules: string, players?: number) =>
    onChange({ ...emptyStudy(rules, players), hands: [study.hands[study.seat] ?? []] });
  const choose = async (id: string) => {
    const source = options.find((each) => each.id === id)?.source;
    if (source) change(await rulesInLink(source));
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

function Typing({ study, onRead }: { study: Study; onRead(cards: string[]): void }) {
  const [text, setText] = useState("");
  const { run, problem, isBusy } = useAction();
  const read = async () => {
    const body = { rules: await rulesOfLink(study.rules), players: study.players, text };
    onRead(await backend.readTypedHand({ body, lang: language() }));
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
