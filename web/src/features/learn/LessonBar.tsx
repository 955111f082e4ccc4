import "../table/bar.css";
import { useState } from "preact/hooks";
import type { ChapterTitle, DealState, RulesPage } from "../../backend";
import { t } from "../../shared/i18n";
import { Button, Dialog, IconButton, Link, PageTitle } from "../../shared/ui";
import { contractOf } from "../rules/words";
import { Prices } from "../table/TableBar";

export const titleOf = (page: RulesPage, { kind, contract }: ChapterTitle): string =>
  kind === "contract" ? (contractOf(page, contract)?.name ?? "") : t(`learn.titles.${kind}`);

interface LessonBarProps {
  page: RulesPage;
  chapters: ChapterTitle[];
  number: number;
  deal: DealState;
  onChapter(number: number): void;
}

export function LessonBar({ page, chapters, number, deal, onChapter }: LessonBarProps) {
  const [isOpen, setOpen] = useState(false);
  const titles = chapters.map((each) => titleOf(page, each));
  const contract =
    chapters[number]?.kind === "basics" ? undefined : contractOf(page, deal.contract);
  const go = (to: number) => {
    setOpen(false);
    if (to !== number) onChapter(to);
  };
  return (
    <>
      <header class="table-bar" style={{ "--done": (number + 1) / (chapters.length + 1) }}>
        <Link icon="home" to="/" class="icon-button" label={t("app.home")} />
        <div class="bar-title">
          <PageTitle text={titles[number] ?? ""} class="unseen" />
          <small>{t("learn.progress", { number: number + 1, all: chapters.length })}</small>
          <strong aria-hidden="true">
            <span class="ellipsis">{titles[number]}</span>
          </strong>
        </div>
        <ul class="bar-prices">{contract && <Prices deal={deal} contract={contract} />}</ul>
        <IconButton icon="menu" label={t("learn.chapters")} onClick={() => setOpen(true)} />
      </header>
      {isOpen && (
        <Dialog title={t("learn.chapters")} onClose={() => setOpen(false)}>
          {[...titles, t("learn.play")].map((title, place) => (
            <Button
              key={place}
              class={place === number ? "primary" : undefined}
              aria-current={place === number ? "step" : undefined}
              onClick={() => go(place)}
            >
              {title}
            </Button>
          ))}
        </Dialog>
      )}
    </>
  );
}
