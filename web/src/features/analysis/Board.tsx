// The position, with its moves, the coach's verdict and the ways on from it.
import { useState } from "preact/hooks";
import { type AnalysisSetup, backend, type GivenPosition } from "../../backend";
import { type Code, language, t } from "../../shared/i18n";
import { typedName } from "../../shared/names";
import { navigate } from "../../shared/router";
import { settings } from "../../shared/settings";
import {
  ActionButton,
  Button,
  Dialog,
  IconButton,
  type IconName,
  Problem,
  Share,
  useDoubleTapGuard,
  useListener,
  useLoaded,
} from "../../shared/ui";
import { leaveStudy, type Study, studyPath } from "../coach/study";
import { namingOf, Terms } from "../drills/Known";
import { usePrices } from "./coaching";
import { callName, Entry } from "./Entry";
import { asCorrection, withMove } from "./lines";
import { Moves } from "./Moves";
import { Declarer, Situation } from "./Situation";
import { useAdvice, Verdict } from "./Verdict";

interface BoardProps {
  study: Study;
  setup: AnalysisSetup;
  rules: unknown;
  onChange(study: Study): void;
  onEdit(): void;
  onNew(): void;
}

export function Board({ study, setup, rules, onChange, onEdit, onNew }: BoardProps) {
  const [isSharing, setSharing] = useState(false);
  const { lines: _, ...own } = study;
  const [key, body] = [JSON.stringify(own), { ...own, rules }];
  const load = async () => ({ key, given: body, position: await backend.readPosition({ body }) });
  const { value, problem, reload } = useLoaded("position", load, key);
  const { given = body, position } = value ?? {};
  const moves = position?.moves ?? [];
  const isPicking = setup.is_chosen || position?.at !== 0;
  const isAsked = isPicking && position?.turn === given.seat && position.possible_moves.length > 1;
  const advice = useAdvice(
    isAsked ? { ...given, at: position.at } : null,
    `${value?.key} ${language()}`,
  );
  const judged = moves.map((each, at) => ({
    ...each,
    is_choice: each.is_choice && (setup.is_chosen || at > 0),
  }));
  const prices = usePrices(given, judged);

  const at = Math.min(study.at, value?.key === key ? moves.length : study.moves.length);
  const go = (to: number) => onChange({ ...study, at: Math.max(Math.min(to, moves.length), 0) });
  useDoubleTapGuard(({ target }) => (target as Element).closest(".calls") !== null);
  useListener("keydown", (event) => {
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: moves.length }[event.key];
    const isTyping = (event.target as Element).closest("input, select, dialog");
    if (to === undefined || isTyping || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    go(to);
  });

  const ways = (
    <div class="buttons study-ways">
      <Button icon="cards" onClick={onEdit}>
        {t("analysis.hands")}
      </Button>
      <Button icon="link" onClick={() => setSharing(true)}>
        {t("analysis.share")}
      </Button>
      <Button icon="plus" onClick={onNew}>
        {t("analysis.new")}
      </Button>
      {isSharing && (
        <Dialog title={t("analysis.share_title")} onClose={() => setSharing(false)}>
          <Share path={studyPath(study)} label={t("analysis.share_title")} withQrCode={false} />
        </Dialog>
      )}
    </div>
  );
  if (!position)
    return problem ? (
      <>
        <Problem reason={problem} retry={reload} />
        {ways}
      </>
    ) : null;

  const known = { ...position, page: setup.page, winner: setup.winner, seat: given.seat };
  const naming = namingOf(known);
  const step = (icon: IconName, label: Code, to: number) => (
    <IconButton
      icon={icon}
      label={t(label)}
      disabled={to === at || to < 0 || to > moves.length}
      onClick={() => go(to)}
    />
  );
  // A tap on a position that is being replaced would be a move in the wrong one.
  const enter = (move: string) =>
    value?.key === key && onChange(withMove(study, position.at, move));
  const corrected = study.at === study.moves.length ? asCorrection(study) : undefined;
  const stop = position.fault && {
    code: "analysis.stops",
    params: {
      move: callName(given.moves[moves.length] ?? "", naming),
      why: { code: position.fault.code, params: position.fault.params },
    },
  };
  return (
    <div class="study" data-at={value?.key === key ? position.at : undefined}>
      <div class="stack study-table">
        <section class="sheet paper">
          {position.deal.contract ? (
            <Terms drill={known} />
          ) : (
            <Declarer {...{ study, setup, onChange }} />
          )}
        </section>
        <Entry
          key={position.at}
          {...{ known, setup, naming }}
          advice={advice.value}
          next={moves[position.at]?.move}
          onMove={enter}
        />
        <Problem reason={problem ?? stop} retry={problem && reload} />
        {moves.length > 0 && (
          <div class="stepper paper">
            {step("rewind", "analysis.first", 0)}
            {step("back", "review.previous", at - 1)}
            {step("next", "review.next", at + 1)}
            {step("skip", "analysis.last", moves.length)}
          </div>
        )}
      </div>
      <div class="stack">
        {corrected && (
          <Button icon="pen" onClick={() => onChange(corrected)}>
            {t("analysis.keep_later", { count: corrected.moves.length - study.moves.length })}
          </Button>
        )}
        <Verdict
          {...{ position, naming, prices, advice, isAsked }}
          winner={setup.winner}
          onGo={go}
        />
        {moves.length > 0 && <Moves {...{ study, position, naming, prices, onChange }} />}
        {position.deal.contract && position.turn !== null && (
          <ActionButton
            class="primary large"
            act={() => playFrom(study, { ...given, at: position.at })}
          >
            {t("analysis.play")}
          </ActionButton>
        )}
        <Situation {...{ study, setup, onChange }} phase={position.deal.phase} />
        {ways}
      </div>
    </div>
  );
}

async function playFrom(study: Study, given: GivenPosition) {
  const name = typedName(settings.value.name) || t("home.default_name");
  const { id } = await backend.playFromPosition({ body: { ...given, name } });
  leaveStudy(study);
  navigate(`/table/${id}`);
}
