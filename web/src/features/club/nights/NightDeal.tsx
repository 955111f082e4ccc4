// Shows what each table did with one deal of a duplicate night.

import { backend, type NightDeal } from "../../../backend";
import { Card } from "../../../shared/cards/Card";
import { RANKS } from "../../../shared/cards/notation";
import { sortForDisplay } from "../../../shared/cards/order";
import { inLanguage, signed, t } from "../../../shared/i18n";
import { Link, PageBar, PageTitle, Pending, useLoaded } from "../../../shared/ui";
import { reviewPath } from "../../coach/paths";
import { Figures } from "../fields";
import { clubPath } from "../paths";
import { margin, nameOf, signClass } from "../words";

export function NightDealPage({
  club,
  night,
  index,
}: {
  club: string;
  night: string;
  index: number;
}) {
  const loaded = useLoaded(`${index}`, () =>
    backend.readNightDeal({ club_id: club, night_id: night, number: index }),
  );
  const deal = loaded.value;
  if (!deal) return <Pending {...loaded} />;
  const step = (to: number, icon: "back" | "next") =>
    to >= 0 &&
    to < deal.open_deals && (
      <Link
        icon={icon}
        to={clubPath(club, "night", night, to + 1)}
        class="icon-button"
        label={t("night.deal", { number: to + 1 })}
      />
    );
  return (
    <main class="page club night">
      <PageBar to={clubPath(club, "night", night)} label={t("night.ranking")} />
      <header class="row deal-steps">
        <PageTitle text={t("night.deal", { number: index + 1 })} />
        {step(index - 1, "back")}
        {step(index + 1, "next")}
      </header>
      <ul class="night-tables wide">
        {deal.hands.map((hand, seat) => (
          <li key={seat} class="paper">
            <h2>
              {t("night.seat", { number: seat + 1 })}{" "}
              {seat === deal.declarer && <em class="tag">{t("board.declarer")}</em>}
            </h2>
            <div class="laid-hand">
              {sortForDisplay(hand, RANKS).map((card) => (
                <span key={card}>
                  <Card card={card} />
                </span>
              ))}
            </div>
            <Holders deal={deal} index={index} seat={seat} />
          </li>
        ))}
      </ul>
      <p class="muted small">{t("night.deal_help")}</p>
    </main>
  );
}

function Holders({ deal, index, seat }: { deal: NightDeal; index: number; seat: number }) {
  const marginAt = (table: NightDeal["tables"][number]) => table.margins[seat] ?? 0;
  return (
    <Figures columns={[t("club.columns.name"), t("night.points"), t("night.margin")]}>
      {deal.tables
        .toSorted((a, b) => marginAt(b) - marginAt(a))
        .map((table) => (
          <tr key={table.id}>
            <th scope="row">
              <Link to={reviewPath(table.id, seat, index)}>
                {nameOf(table.seats[seat] ?? { member: null, name: "" })}
              </Link>
              <small class="muted block">
                {t("night.table", { number: table.number })} · {inLanguage(table.contract)}
                {table.doubles.some((pair) => pair.includes(seat)) && ` · ${t("night.doubled")}`}
              </small>
            </th>
            <td>{signed(table.scores[seat] ?? 0)}</td>
            <td class={signClass(marginAt(table))}>{margin(marginAt(table))}</td>
          </tr>
        ))}
    </Figures>
  );
}
