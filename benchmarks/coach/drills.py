"""How long a fresh drill takes to find, and how often a hint with another seed agrees with it."""

import argparse
import time
from statistics import median

from barbu.coach.analysis import hint
from barbu.coach.drills.puzzle import view_of
from barbu.coach.drills.search import search
from barbu.coach.principles import PRINCIPLES
from barbu.rules.loading import load_rules
from barbu.rules.writer import rules_to_data


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", nargs="*", default=["classic", "hungarian", "dujardin"])
    parser.add_argument("--each", type=int, default=10, help="searches for each rule set")
    arguments = parser.parse_args()
    rule_sets = list(map(load_rules, arguments.rules))
    for rules in rule_sets:  # loads the kernel, and works out the usual hands
        list(search(rules, rules.default_players, "spend_contract", 0))
    print("| Principle | Found | By the rules asked for | Median CPU | Longest | Agreed |")
    print("|---|---|---|---|---|---|")
    for principle in PRINCIPLES:
        seconds, found, own, agreed = [], 0, 0, 0
        for rules in rule_sets:
            for seed in range(1, arguments.each + 1):
                start = time.process_time()
                *_, puzzle = search(rules, rules.default_players, principle, seed)
                seconds.append(time.process_time() - start)
                if puzzle:
                    found += 1
                    own += puzzle["rules"] == rules_to_data(rules)
                    agreed += hint(view_of(puzzle), (), seed)["best"] in puzzle["answers"]
        times = f"{median(seconds):.2f} s | {max(seconds):.2f} s"
        print(
            f"| `{principle}` | {found} of {len(seconds)} | {own} | {times} | {agreed} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
