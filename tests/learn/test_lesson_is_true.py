"""Each sentence of a lesson is checked against the engine, apart from the code that chose it."""

import json
from collections import Counter

import pytest
from hypothesis import given

import barbu
from barbu.bots.casual import CasualBot
from barbu.engine.deal import positions
from barbu.engine.moves import simplest_moves
from barbu.learn.chapters import chapters_of, teach
from barbu.locales import LANGUAGES, Translator
from barbu.rules.cards import CARDS
from barbu.rules.loading import PRESET_IDS
from barbu.rules.setup import set_up
from support.strategies import examples, rule_sets


def to_the_end(deal):
    while not deal.is_over:
        is_doubling = deal.phase.name == "doubling"
        deal = deal.play("pass" if is_doubling else CasualBot().choose(deal.view(deal.turn)))
    return deal


def last_trick(deal):
    return deal.phase.done[-1]


def worth(deal):
    """Of the last trick, from the rule data."""
    values = deal.terms.setup.values[deal.contract]
    cards = sum(values.cards.get(card, 0) for card in last_trick(deal).cards)
    return cards + values.tricks[len(deal.phase.done) - 1]


def verdicts(frames, question):
    """For each move, the frame that says whether it was right."""
    found = {}
    for move, at in question.answers.items():
        while frames[at].kind not in ("praise", "retry", "ask") and frames[at].next is not None:
            at = frames[at].next
        found[move] = frames[at]
    return found


def is_true(frames, frame, asked):
    """`asked` is the position of the question before."""
    deal, said, sign = frame.deal, frame.say.params, frame.deal.rules.sign
    hand, table = deal.hands[0], getattr(deal.phase, "cards", ())
    right = {move for move, end in verdicts(frames, frame).items() if end.kind != "retry"}
    card, best, seat, points = (said.get(key) for key in ("card", "best", "seat", "points"))

    def suit_of(cards, suit):
        return [each for each in cards if each.suit == suit]

    def takes(winner, merit):
        is_right = last_trick(deal).winner == winner and points == worth(deal)
        return is_right and sign * points * merit > 0

    match frame.say.code.removeprefix("learn."):
        case "basics.follow":
            return suit_of(table, said["suit"]) == list(table) and len(right) == 1
        case "cards.order":
            (row,) = [shown.cards for shown in frame.exhibits]
            ranks = "".join(each.rank for each in row)
            is_whole = {each.rank for each in deal.terms.setup.deck} <= set(ranks)
            return is_whole and "23456789TJQKA".endswith(ranks)
        case "basics.beat":
            return max(table, key=lambda each: each.height).rank == "Q" and right == {"KH"}
        case "salad.card":
            parts = [each["params"]["points"] for each in said["prices"]]
            return sum(parts) == points == deal.terms.values.cards[card]
        case "salad.sum":
            return sum(each["params"]["points"] for each in said["prices"]) == points == worth(deal)
        case "basics.highest" | "basics.king" | "basics.ace":
            highest = max(last_trick(deal).cards, key=lambda each: each.height)
            return last_trick(deal).winner == 0 and highest in deal.dealt[0]
        case "basics.lead":
            return last_trick(deal).winner == 0 and not table and right == set(hand)
        case "basics.theirs" | "basics.other_suit":
            trick = last_trick(deal)
            highest = max(suit_of(trick.cards, said["suit"]), key=lambda each: each.height)
            return trick.cards[0].suit == said["suit"] and highest in deal.dealt[seat]
        case "basics.void":
            return not suit_of(hand, table[0].suit) and right == set(hand)
        case "duck" | "take" as verb:
            suited = suit_of(hand, best.suit)
            wanted = {each for each in suited if (each.height > best.height) == (verb == "take")}
            return best in table and right == wanted
        case "danger" | "prize" as kind:
            value = sign * deal.terms.setup.values[deal.contract].cards[card]
            return card in table and (value > 0) == (kind == "prize")
        case "most.so_far" | "most.yours" | "most.theirs" as kind:
            taken = Counter((each.winner, c.suit) for each in deal.phase.done for c in each.cards)
            things, owner = said["things"]["params"], seat if kind == "most.theirs" else 0
            count = taken.pop((owner, things["key"]))
            is_most = all(n < count for (other, _), n in taken.items() if other != owner)
            worth_it = deal.terms.setup.values[deal.contract].most_of_a_suit == points
            is_as_said = kind == "most.so_far" or (deal.is_over and is_most and worth_it)
            return count == things["count"] and is_as_said
        case "second_last":
            return len(hand) == 2
        case "nth_trick":
            return len(deal.phase.done) + 1 == said["number"]
        case "ducked":
            return seat != 0 and takes(seat, -1)
        case "too_high":
            return takes(0, -1)
        case "kept":
            return takes(0, -1) and card in last_trick(deal).cards and card in asked.hands[0]
        case "took":
            return takes(0, 1)
        case "trumped":
            return takes(0, 1) and deal.history[-1][1].suit == deal.terms.trumps
        case "no_trump":
            return last_trick(deal).winner == seat and deal.history[-1][1].suit != deal.terms.trumps
        case "too_low":
            is_higher = best.height > CARDS[card].height and best.suit == CARDS[card].suit
            return is_higher and best in deal.dealt[last_trick(deal).winner]
        case "shed" | "trump":
            return table[0].suit == said["suit"] and not suit_of(hand, said["suit"])
        case "spend":
            return right == {card} and worth(deal.play(card)) == 0
        case "spent":
            return deal.is_over and deal.scores[0] == asked.scores[0]
        case "ends" | "ends_worse":
            return deal.is_over and deal.scores[0] - asked.scores[0] == points
        case "fit":
            return len(deal.legal_moves) == 1 < len(hand)
        case "fits":
            rows = deal.terms.setup.rows[deal.contract]
            row = next(row for row in rows if card in row)
            is_beside = abs(row.index(card) - row.index(said["beside"])) == 1
            return is_beside and {card, said["beside"]} <= deal.phase.laid
        case "open_way":
            opening = {each for each in deal.legal_moves if card in deal.play(each).phase.fitting}
            return card in hand and len(deal.legal_moves) == 2 and right == opening
        case "out_first":
            return deal.phase.out[0] == 0 and to_the_end(deal).scores[0] == points
        case "out_later":
            return deal.phase.out[0] == seat != 0
        case "rank.lay" | "rank.none" | "rank.fixed" as kind:
            is_held = any(each.rank == said["rank"] for each in hand)
            is_as_said = kind == "rank.fixed" or is_held == (kind == "rank.lay")
            return deal.terms.start_rank == said["rank"] and is_as_said
        case "trumps.few":
            return len(suit_of(hand, best)) > len(suit_of(hand, said["suit"]))
        case "trumps.are" | "trumps.fixed":
            return deal.terms.trumps == said["suit"]
        case "choice.best":
            return deal.is_over and all(sign * deal.scores[0] >= sign * n for n in deal.scores)
        case "choice.worse":
            return deal.is_over and sign * deal.scores[seat] > sign * deal.scores[0]
        case "double.scores":
            return (deal.scores[0], deal.scores[seat]) == (said["own"], said["theirs"])
        case "double.won" | "double.lost" | "double.nothing" as kind:
            gain = deal.scores[0] - to_the_end(asked).scores[0]
            direction = (sign * gain > 0) - (sign * gain < 0)
            return gain == points and kind.endswith(("nothing", "won", "lost")[direction])
    return None  # it is about the rules, and not about this position


def check_chapter(setup, number):
    frames = teach(setup, number)
    is_of_contract = chapters_of(setup.rules)[number].kind == "contract"
    seen, waiting, ends = set(), [(0, None)], 0
    while waiting:
        at, asked = waiting.pop()
        if at is None or at in seen:
            ends += at is None
            continue
        seen.add(at)
        frame = frames[at]
        if frame.say:
            assert is_true(frames, frame, asked) is not False, frame.say
            for language in LANGUAGES:
                assert "{" not in Translator(language)(frame.say.code, name="", **frame.say.params)
        if frame.kind == "tell":  # it goes on from what the learner did, or from new cards
            earlier = [each for each in frames if each.next == at and each.number == frame.number]
            assert len({each.deal.history for each in earlier}) <= 1
        if frame.kind != "ask":
            waiting.append((frame.next, asked))
            continue
        deal, said = frame.deal, verdicts(frames, frame)
        assert (deal.turn, tuple(frame.answers)) == (0, simplest_moves(deal.legal_moves))
        waiting += [(to, deal) for to in frame.answers.values()]
        wrong = [move for move, end in said.items() if end.kind == "retry"]
        assert len(wrong) < len(said)
        assert all(frames[said[move].next].deal is deal for move in wrong)
        if is_of_contract and wrong:
            assert list(positions(deal))[-1].hands == deal.hands  # it can be reached by legal play
            merits = {
                move: setup.rules.sign * to_the_end(deal.play(move)).scores[0] for move in said
            }
            assert max(merits[move] for move in wrong) < min(
                merits[move] for move in said if move not in wrong
            )
    assert (len(seen), ends > 0) == (len(frames), True)
    assert any(frame.kind == "ask" for frame in frames)
    return frames


@examples(20)
@given(rule_sets())
def test_any_rules_get_a_true_lesson_whose_right_moves_do_better(rules):
    for number in range(len(chapters_of(rules))):
        check_chapter(set_up(rules, rules.default_players), number)


@pytest.mark.parametrize("name", PRESET_IDS)
def test_each_preset_makes_its_points_on_short_hands(name):
    rules = barbu.load_rules(name)
    for players in rules.players:
        for number, chapter in enumerate(chapters_of(rules)):
            frames = check_chapter(set_up(rules, players), number)
            codes = {frame.say.code for frame in frames if frame.say}
            assert codes.isdisjoint({"learn.try", "learn.choice.any", "learn.trumps.any"})
            retried = [frames[frame.next].deal for frame in frames if frame.kind == "retry"]
            with_cards = [deal for deal in retried if deal.legal_moves[0] in CARDS]
            assert with_cards if chapter.kind == "contract" else retried
            assert all(len(deal.hands[0]) <= 3 for deal in with_cards)


@pytest.mark.parametrize(("players", "said"), [(2, "learn.most.yours"), (10, "learn.try")])
def test_the_smallest_and_the_biggest_table_learn_ravage_city_and_doubling(players, said):
    """With five cards each, one trick seldom settles it, and the learner tries an ending."""
    contracts = {"ravage": {"points": {"most_of_a_suit": -60}}}
    data = {"players": [players], "play": ["ravage"], "contracts": contracts}
    setup = set_up(barbu.load_rules(data | {"doubling": {"who": "anyone"}}), players)
    _, ravage, doubling = (check_chapter(setup, number) for number in range(3))
    assert said in {frame.say.code for frame in ravage if frame.say}
    assert max(len(frame.answers) for frame in doubling) == players


def test_the_calls_are_taught_where_the_rules_have_them():
    def asked(name):
        setup = set_up(barbu.load_rules(name), 4)
        chapters = [teach(setup, number) for number in range(len(chapters_of(setup.rules)))]
        return {each.deal.phase.name for frames in chapters for each in frames if each.answers}

    assert asked("dujardin") == {"tricks", "layout", "rank"}
    assert asked("hungarian") == {"tricks", "layout", "contract"}
    assert asked("classic") == {"tricks", "layout", "rank", "trumps", "contract", "doubling"}


def test_a_place_in_the_lesson_is_the_same_in_every_language():
    setup = set_up(barbu.load_rules("classic"), 4)

    def plot(language):
        frames = teach(setup, 5, language)
        return json.dumps([(f.deal.dealt, f.deal.history, f.next, f.answers) for f in frames])

    assert plot("en") == plot("hu")
