import "./house.css";
import { useEffect, useState } from "preact/hooks";
import { describe, inLanguage, t } from "../i18n";
import { RulesText } from "../rules/RulesText";
import { useStore } from "../store";
import { PageTitle, Problem } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { PageBar } from "../ui/PageBar";
import { ContractList } from "./ContractList";
import { syncShelf } from "./copies";
import type { Draft } from "./draft";
import { NameField } from "./fields";
import { GameOptions } from "./GameOptions";
import { Keeping } from "./Keeping";
import { contractName, faultyContract } from "./names";
import { chooseRules, revise, shelf } from "./shelf";
import { useCheck, type Verdict } from "./useCheck";

export interface DraftProps {
  draft: Draft;
  onChange(draft: Draft): void;
}

export function Editor({ id }: { id: string }) {
  const draft = useStore(shelf).drafts.find(({ key }) => key === id);
  useEffect(() => void syncShelf(), []);
  return (
    <main class="page house">
      <PageBar />
      {draft ? <Form draft={draft} /> : <Problem reason={{ code: "house.missing", params: {} }} />}
    </main>
  );
}

function Form({ draft }: { draft: Draft }) {
  const verdict = useCheck(draft);
  const editing = { draft, onChange: (changed: Draft) => revise(draft.key, () => changed) };
  return (
    <div class="sheet paper stack">
      <PageTitle text={t("page.unnamed")} />
      {!shelf.isKept && <Problem reason={{ code: "house.not_kept", params: {} }} />}
      <NameField
        label={t("house.name")}
        value={inLanguage(draft.name)}
        placeholder={t("house.name_example")}
        onChange={(name) => editing.onChange({ ...draft, name })}
      />
      <ContractList {...editing} verdict={verdict} />
      <GameOptions {...editing} />
      <Keeping draft={draft} checked={verdict.isPlayable ? verdict.passed : undefined} />
      <Footer draft={draft} verdict={verdict} />
    </div>
  );
}

function Footer({ draft, verdict }: { draft: Draft; verdict: Verdict }) {
  const [isPreviewing, setPreviewing] = useState(false);
  const { passed, problem, isPlayable } = verdict;
  const faulty = faultyContract(draft, problem);
  const page = passed?.page;
  const isUnreachable = problem?.code === "app.unreachable";
  return (
    <footer class="editor-footer paper">
      <div role="status">
        {problem && !isUnreachable && (
          <p class="bad">
            {faulty && <strong>{contractName(faulty) + t("list.colon")}</strong>}
            {describe({ ...problem, where: [] })}{" "}
            <code>{problem.where?.map(({ params }) => String(params.key))}</code>
          </p>
        )}
        {!problem && page && (
          <p>
            <strong>{t("home.length", { count: page.deal_counts[page.default_players] })}</strong>{" "}
            {t("house.with_players", { players: page.default_players })}
          </p>
        )}
      </div>
      {isUnreachable && <Problem reason={problem} retry={verdict.retry} />}
      <div class="buttons">
        <button
          type="button"
          class="button"
          disabled={!isPlayable}
          onClick={() => setPreviewing(true)}
        >
          <Icon name="book" />
          {t("house.preview")}
        </button>
        <button
          type="button"
          class="button primary"
          disabled={!isPlayable}
          onClick={() => chooseRules(draft.key)}
        >
          {t("house.done")}
        </button>
      </div>
      {isPreviewing && page && (
        <Dialog title={page.name} onClose={() => setPreviewing(false)}>
          <RulesText page={page} level={3} />
        </Dialog>
      )}
    </footer>
  );
}
