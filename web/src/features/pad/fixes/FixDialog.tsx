import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../../../shared/i18n";
import {
  Button,
  DeliberateButton,
  Dialog,
  Problem,
  submitted,
  useAction,
} from "../../../shared/ui";
import type { PadProps } from "../props";
import { dealsPlayed } from "../turns";
import {
  type Corrections,
  changesFor,
  clashes,
  corrected,
  type Fact,
  type Facts,
  factsOf,
  insisted,
  merged,
  without,
} from "./corrections";

/** Gives the pad's present set-up as `facts`, with the changes that the user has made on top. */
export function useCorrections({ pad }: PadProps) {
  const [corrections, setCorrections] = useState<Corrections>({});
  const correct = <F extends Fact>(fact: F, value: Facts[F]) =>
    setCorrections(corrected(pad, corrections, fact, value));
  return { corrections, setCorrections, correct, facts: merged(pad, corrections) };
}

interface FixProps extends PadProps, ReturnType<typeof useCorrections> {
  title: string;
  help: string;
  /** Puts one of these facts into words, for a clash. */
  describe(fact: Fact, facts: Facts): string;
  children: ComponentChildren;
}

export function FixDialog(props: FixProps) {
  const { client, pad, waiting, corrections, setCorrections, describe, onClose } = props;
  const { run, problem, isBusy } = useAction();
  const next = dealsPlayed(pad, waiting);
  const [clash] = isBusy ? [] : clashes(pad, corrections, next);
  const theirs = clash && describe(clash, factsOf(pad));
  const foot = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (clash) foot.current?.scrollIntoView({ block: "nearest" });
  }, [clash]);
  const save = async () => {
    const { writer } = client;
    const isSaved = await writer.change((latest) =>
      changesFor(latest, corrections, dealsPlayed(latest, writer.waiting)),
    );
    if (isSaved) onClose();
  };
  return (
    <Dialog title={props.title} onClose={onClose}>
      <form class="stack" onSubmit={submitted(() => run(save))}>
        <p class="muted small">{props.help}</p>
        {props.children}
        <div ref={foot} class="stack form-foot">
          {clash ? (
            <div class="problem fix-clash" role="alert">
              <p>
                <strong>{t("pad.clash")}</strong> {theirs}
              </p>
              <p>
                <strong>{t("pad.yours")}</strong> {describe(clash, props.facts)}
              </p>
              <div class="buttons">
                <DeliberateButton
                  since={theirs}
                  onClick={() => setCorrections(without(corrections, clash))}
                >
                  {t("pad.keep_theirs")}
                </DeliberateButton>
                <DeliberateButton
                  since={theirs}
                  onClick={() => setCorrections(insisted(pad, corrections, clash))}
                >
                  {t("pad.use_mine")}
                </DeliberateButton>
              </div>
            </div>
          ) : (
            <>
              <Problem reason={problem} />
              <Button
                type="submit"
                class="primary large save"
                disabled={isBusy || !changesFor(pad, corrections, next)}
              >
                {t("pad.save_changes")}
              </Button>
            </>
          )}
        </div>
      </form>
    </Dialog>
  );
}
