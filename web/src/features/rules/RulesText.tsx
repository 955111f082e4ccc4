import "./rules.css";
import type { ContractPage, RulesPage, Section } from "../../backend";
import { Card } from "../../shared/cards/Card";
import { Fan } from "../../shared/cards/Fan";
import { capitalised, form, signed, t } from "../../shared/i18n";

/** Shows a whole rule set, under headings of this `level`. */
export function RulesText({ page, level }: { page: RulesPage; level: 2 | 3 }) {
  const [Heading, Subheading] = level === 2 ? (["h2", "h3"] as const) : (["h3", "h4"] as const);
  return (
    <div class="rules-text">
      {page.summary && <p class="muted">{page.summary}</p>}
      {page.sections.map((section) => (
        <SectionText key={section.id} section={section} heading={Heading} />
      ))}
      <section>
        <Heading class="rules-heading">{t("page.contracts")}</Heading>
        {page.contracts.map((contract) => (
          <div key={contract.id} class="contract-entry">
            <Subheading class="contract-heading">
              {contract.name}{" "}
              {contract.times > 1 && <small>{t("page.times", { count: contract.times })}</small>}
            </Subheading>
            <ContractText contract={contract} />
          </div>
        ))}
      </section>
      <section>
        <Heading class="rules-heading">{t("page.rulings")}</Heading>
        <p class="muted">{t("page.rulings_intro")}</p>
        <ul class="bullets">
          {page.rulings.map((ruling) => (
            <li key={ruling}>{ruling}</li>
          ))}
        </ul>
      </section>
    </div>
  );
}

export function SectionText(props: { section: Section; heading?: "h2" | "h3" }) {
  const { title, paragraphs, example } = props.section;
  const Heading = props.heading ?? "h3";
  return (
    <section>
      <Heading class="rules-heading">{title}</Heading>
      {paragraphs.map((paragraph) => (
        <p key={paragraph}>{paragraph}</p>
      ))}
      {example && (
        <figure class="example">
          <div role="img" aria-label={form("card_name", example.cards)}>
            {example.cards.map((card) => (
              <span key={card} class={example.marked.includes(card) ? "marked" : undefined}>
                <Card card={card} />
              </span>
            ))}
          </div>
          <figcaption class="muted">{example.caption}</figcaption>
        </figure>
      )}
    </section>
  );
}

export function ContractText({ contract }: { contract: ContractPage }) {
  return (
    <div class="contract-text">
      <div class="contract-goal">
        <p>{contract.goal}</p>
        <Fan cards={contract.picture} />
      </div>
      <dl class="price-list">
        {contract.prices.map(({ label, points }, place) => (
          <div key={place}>
            <dt>{capitalised(label)}</dt>
            <dd class="number">{signed(points)}</dd>
          </div>
        ))}
      </dl>
      {contract.details.map((detail) => (
        <p key={detail}>{detail}</p>
      ))}
      {contract.advice && <p class="advice">{contract.advice}</p>}
    </div>
  );
}
