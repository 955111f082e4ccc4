"""A rules page as Markdown, which also reads well in a terminal."""

from __future__ import annotations

from collections.abc import Iterator

from barbu.locales import Translator, signed
from barbu.rules.page import RulesPage
from barbu.rules.page.contracts import ContractPage


def page_as_text(page: RulesPage, language: str) -> str:
    return "\n\n".join(_blocks(page, Translator(language))) + "\n"


def _blocks(page: RulesPage, say: Translator) -> Iterator[str]:
    yield f"# {page.name}"
    if page.summary:
        yield page.summary
    for section in page.sections:
        yield f"## {section.title}"
        yield "\n".join(section.paragraphs)
    yield f"## {say('page.contracts')}"
    for contract in page.contracts:
        yield from _contract_blocks(contract, say)
    yield f"## {say('page.rulings')}"
    yield say("page.rulings_intro")
    yield "\n".join(f"- {ruling}" for ruling in page.rulings)


def _contract_blocks(contract: ContractPage, say: Translator) -> Iterator[str]:
    times = f" ×{contract.times}" if contract.times > 1 else ""
    yield f"### {contract.name} ({contract.id}){times}"
    yield "\n".join(filter(None, [contract.goal, *contract.details, contract.advice]))
    colon = say("list.colon")
    yield "\n".join(f"- {price.label}{colon}{signed(price.points)}" for price in contract.prices)
