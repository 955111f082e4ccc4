import type { Principle } from "../../backend";
import { t } from "../../shared/i18n";
import { Icon, Link, PageBar, PageTitle } from "../../shared/ui";
import { drillPath, principlePath } from "../coach/paths";
import { principleName } from "../coach/words";
import { FreshPosition } from "./Fresh";

const GROUPS = ["following", "leading", "planning", "others"] as const;
const GROUP_OF: Record<Principle, (typeof GROUPS)[number]> = {
  duck_high: "following",
  shed_danger: "following",
  win_high: "following",
  cheap_trick: "following",
  smoke_out: "leading",
  dead_suit: "leading",
  draw_trumps: "leading",
  empty_suit: "planning",
  keep_guard: "planning",
  keep_exit: "planning",
  keep_low: "planning",
  open_way: "others",
  hold_gate: "others",
  spend_contract: "others",
};
/** A page shows the same position at each visit. */
const EXAMPLE_SEED = 1;

export const isPrinciple = (id: string): id is Principle => Object.hasOwn(GROUP_OF, id);

export function PrincipleIndex() {
  const all = Object.keys(GROUP_OF).filter(isPrinciple);
  return (
    <>
      <h2>{t("drill.principles")}</h2>
      <p>{t("drill.intro")}</p>
      <div class="principle-groups">
        {GROUPS.map((group) => (
          <section key={group} class="sheet paper">
            <h3>{t(`drill.groups.${group}`)}</h3>
            <ul class="ruled">
              {all
                .filter((id) => GROUP_OF[id] === group)
                .map((id) => (
                  <li key={id}>
                    <Link to={principlePath(id)}>
                      <span>{principleName(id)}</span>
                      <Icon name="next" />
                    </Link>
                  </li>
                ))}
            </ul>
          </section>
        ))}
      </div>
    </>
  );
}

export function PrincipleScreen({ id }: { id: Principle }) {
  return (
    <main class="page drills">
      <PageBar to="/coach" label={t("home.coach")} />
      <PageTitle text={principleName(id)} />
      <section class="sheet paper stack">
        <p>{t(`principle.${id}.idea`)}</p>
        <p class="muted">{t(`principle.${id}.unless`)}</p>
      </section>
      <FreshPosition id={id} seed={EXAMPLE_SEED}>
        <Link to={drillPath(id)} class="button primary">
          {t("drill.more")}
        </Link>
      </FreshPosition>
    </main>
  );
}
