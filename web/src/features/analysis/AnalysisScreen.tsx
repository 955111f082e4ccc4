// The address holds the whole position, so a reload, Back and a shared link all keep it.
import "../drills/drills.css";
import "../review/review.css";
import "./analysis.css";
import { useEffect, useState } from "preact/hooks";
import { backend } from "../../backend";
import { language, t } from "../../shared/i18n";
import { address, fragment, keepPlace, navigate } from "../../shared/router";
import { Link, PageBar, PageTitle, Problem, useLoaded } from "../../shared/ui";
import { rulesInLink, rulesOfLink, type Study, studyIn, studyPath } from "../coach/study";
import { choiceAmong } from "../home/new-game/choice";
import { prepareFor } from "../home/new-game/start";
import { Board } from "./Board";
import { Hands } from "./Hands";
import { emptyStudy } from "./lines";

export function AnalysisScreen() {
  const [study, setStudy] = useState(() => studyIn(fragment()));
  useEffect(() => setStudy(studyIn(fragment())), [address.value]);
  useEffect(() => void prepareFor("bots").catch(() => {}), []); // the coach is needed soon
  const change = (next: Study) => {
    setStudy(next);
    keepPlace(studyPath(next));
  };
  return (
    <main class="page drills analysis">
      <PageBar to="/coach" label={t("home.coach")} />
      <PageTitle text={t("analysis.title")} />
      {study ? <Opened study={study} onChange={change} /> : <Opening onChange={change} />}
    </main>
  );
}

/** Begins an empty position, under the rules that the home page shows. */
function Opening({ onChange }: { onChange(study: Study): void }) {
  const { problem, reload } = useLoaded("opening", async () => {
    const choice = choiceAmong(await backend.listRules({ lang: language() }));
    if (choice) onChange(emptyStudy(await rulesInLink(choice.rules.source), choice.players));
  });
  return <Problem reason={problem} retry={reload} />;
}

function Opened({ study, onChange }: { study: Study; onChange(study: Study): void }) {
  const [isEditing, setEditing] = useState(false);
  const key = `${study.players} ${study.rules}`;
  const load = async () => {
    const rules = await rulesOfLink(study.rules);
    const body = { rules, players: study.players };
    return { key, rules, setup: await backend.setUpAnalysis({ body, lang: language() }) };
  };
  const { value, problem, reload } = useLoaded("setup", load, `${language()} ${key}`);
  if (problem) {
    return (
      <>
        <Problem reason={problem} retry={reload} />
        <Link to="/analysis" class="button">
          {t("analysis.new")}
        </Link>
      </>
    );
  }
  if (!value) return null;
  const { setup, rules } = value;
  const hands = study.hands.map((cards) => cards.filter((card) => setup.deck.includes(card)));
  const fitting = { ...study, hands };
  if (isEditing || value.key !== key || hands[study.seat]?.length !== setup.hand_size) {
    const done = () => setEditing(false);
    const stray =
      value.key === key && study.hands.flat().find((card) => !setup.deck.includes(card));
    const params = { value: stray, cards: setup.deck.length };
    return (
      <>
        <Problem reason={stray ? { code: "rules.not_in_deck", params } : undefined} />
        <Hands {...{ setup, isEditing, onChange }} study={fitting} onDone={done} />
      </>
    );
  }
  const startAnew = () => navigate(studyPath(emptyStudy(study.rules, study.players)));
  return (
    <Board
      {...{ setup, rules, onChange }}
      study={fitting}
      onEdit={() => setEditing(true)}
      onNew={startAnew}
    />
  );
}
