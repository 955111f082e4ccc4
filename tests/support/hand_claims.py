"""What the coach's words about a hand claim, checked against the cards and the rule data.

Each checker takes a `Hand`: the cards, and the contract that the words are about.
"""

from barbu.rules.model import LayoutContract
from support.decisions import of


class Hand:
    def __init__(self, case, contract_id):
        self.cards, self.setup, self.sign = list(case.hand), case.setup, case.sign
        self.contract = case.state.rules.contract(contract_id)
        self.deck = self.setup.deck

    @property
    def values(self):
        return self.setup.values[self.contract.id]

    def harm(self, card):
        return -self.sign * self.values.cards.get(card, 0)

    def has_stakes(self, way):
        """Whether anything is a penalty or, with -1, a prize."""
        points = [*self.values.cards.values(), *self.values.tricks, self.values.most_of_a_suit]
        return any(way * self.sign * each < 0 for each in points)

    def below(self, card):
        return [each for each in of(card.suit, self.deck) if each.height < card.height]

    def above(self, card):
        return [each for each in of(card.suit, self.deck) if each.height > card.height]

    def is_low(self, card):
        return len(self.below(card)) < 0.3 * len(of(card.suit, self.deck))

    def is_high(self, card):
        return len(self.above(card)) < 0.3 * len(of(card.suit, self.deck))

    def catches(self, card, way=1):
        """Whether it is, or beats, a card that scores more than the least of its suit."""
        least = max(min(way * self.harm(each) for each in of(card.suit, self.deck)), 0)
        return any(way * self.harm(each) > least for each in (card, *self.below(card)))

    def those(self, test):
        return {card for card in self.cards if test(card)}

    def counts(self, test, count, cards):
        """Whether so many cards pass the test, and these are some of them."""
        return len(self.those(test)) == count and set() < set(cards) < self.those(test)

    def are_all(self, test, count, cards):
        return self.those(test) == set(cards) and count == len(cards) > 0

    def holds(self, *cards):
        return bool(cards) and set(cards) <= set(self.cards)

    def suit(self, suit):
        return of(suit, self.cards)

    def may_be_trumps(self, suit):
        return self.contract.trumps in ("named", suit)

    def steps(self, card, rank):
        assert isinstance(self.contract, LayoutContract)
        assert self.contract.start in ("named", "held", rank)
        (row,) = (row for row in self.setup.rows[self.contract.id] if card in row)
        return abs(row.index(card) - [each.rank for each in row].index(rank))

    def is_far(self, card, rank):
        return self.steps(card, rank) > 0.33 * max(len(of(suit, self.deck)) for suit in "SHDC")

    def is_race(self):
        places = self.setup.places(self.contract)
        return self.sign * (places[0] - places[-1]) > 0


def low_cards(h, count, cards):
    return h.has_stakes(1) and h.counts(h.is_low, count, cards)


def high_cards(h, count, cards, way=1):
    return h.has_stakes(way) and h.counts(h.is_high, count, cards)


def can_throw(h, suit, held, thrown):
    is_risky = all(x.suit != suit and (h.is_high(x) or h.catches(x)) for x in thrown)
    return h.suit(suit) == held and h.holds(*thrown) and is_risky and h.has_stakes(1)


def is_penalty_suit(h, suit):
    return all(h.harm(card) > 0 for card in of(suit, h.deck))


def is_in_lower_half(h, card):
    return len(h.below(card)) < len(h.above(card))


def long_suit(h, suit, count, cards):
    usual = len(of(suit, h.deck)) / h.setup.player_count
    return h.has_stakes(-1) and len(h.suit(suit)) == count > usual and cards == h.suit(suit)[:-3:-1]


def far_cards(h, count, cards):
    ranks = [r for r in h.setup.start_ranks if h.contract.start in ("named", "held", r)]
    return any(h.counts(lambda x, rank=rank: h.is_far(x, rank), count, cards) for rank in ranks)


HAND = {
    "low_cards": low_cards,
    "low_for_the_end": lambda h, **said: (
        low_cards(h, **said) and h.values.tricks[0] == 0 > h.sign * h.values.tricks[-1]
    ),
    "exits": lambda h, count, cards: h.are_all(lambda x: not h.below(x), count, cards),
    "few_high": lambda h, count, cards: h.are_all(h.is_high, count, cards),
    "no_high": lambda h, card: (
        h.holds(card) and card.height == max(x.height for x in h.cards) and not h.is_high(card)
    ),
    "few_catchers": lambda h, count, cards: (
        h.are_all(h.catches, count, cards)
        and not any(h.values.tricks)
        and all(x in cards for x in h.cards if h.harm(x) > 0)
    ),
    "no_catchers": lambda h, card: (
        h.holds(card) and not h.those(h.catches) and any(h.harm(x) > 0 for x in h.above(card))
    ),
    "under_target": lambda h, card, suit, target: (
        h.suit(suit)[-1] == card and target in h.above(card) and h.harm(target) > 0
    ),
    "guarded": lambda h, card, cards: (
        h.holds(card, *cards)
        and (h.is_high(card) or h.catches(card))
        and all(x in h.below(card) and not h.is_high(x) for x in cards)
    ),
    "low_in_suit": lambda h, suit, count, cards: (
        is_penalty_suit(h, suit)
        and h.are_all(lambda x: x.suit == suit and is_in_lower_half(h, x), count, cards)
    ),
    "top_is_low": lambda h, card, suit: h.suit(suit)[-1] == card and is_in_lower_half(h, card),
    "void": lambda h, suit, cards: can_throw(h, suit, [], cards),
    "single": lambda h, suit, card, cards: can_throw(h, suit, [card], cards),
    "short": lambda h, suit, cards, card: len(cards) == 2 and can_throw(h, suit, cards, [card]),
    "winners": lambda h, **said: high_cards(h, **said, way=-1),
    "top_cards": lambda h, count, cards: h.are_all(lambda x: not h.above(x), count, cards),
    "prize_catchers": lambda h, count, cards: h.are_all(lambda x: h.catches(x, -1), count, cards),
    "high_trumps": lambda h, suit, count, cards: (
        h.may_be_trumps(suit) and h.are_all(lambda x: x.suit == suit and h.is_high(x), count, cards)
    ),
    "long_trumps": lambda h, **said: long_suit(h, **said) and h.may_be_trumps(said["suit"]),
    "long_suit": lambda h, **said: long_suit(h, **said) and not h.contract.trumps,
    "void_to_trump": lambda h, suit, cards: (
        not h.suit(suit) and h.holds(*cards) and all(h.may_be_trumps(x.suit) for x in cards)
    ),
    "near_start": lambda h, rank, count, cards: (
        h.is_race()
        and set(cards) < h.those(lambda x: h.steps(x, rank) <= 2)
        and any(len(h.those(lambda x, n=n: h.steps(x, rank) <= n)) == count for n in (1, 2))
    ),
    "starts": lambda h, rank, count, cards: h.are_all(lambda x: not h.steps(x, rank), count, cards),
    "few_far": lambda h, rank, count, cards: h.are_all(lambda x: h.is_far(x, rank), count, cards),
    "none_far": lambda h, rank, card: (
        h.holds(card) and h.steps(card, rank) == max(h.steps(x, rank) for x in h.cards)
    ),
    "aces": lambda h, count, cards: (
        h.contract.after_ace != "nothing" and h.are_all(lambda x: x.rank == "A", count, cards)
    ),
    "long_row": lambda h, suit, count, cards: (
        h.counts(lambda x: x.suit == suit, count, cards) and 2 * count >= len(of(suit, h.deck))
    ),
    "slow": lambda h, rank, count, cards: (
        not h.is_race() and h.counts(lambda x: h.is_far(x, rank), count, cards)
    ),
    # Flaws.
    "high_cards": high_cards,
    "catchers": lambda h, count, cards: h.are_all(h.catches, count, cards),
    "bare": lambda h, card: h.suit(card.suit) == [card] and h.catches(card),
    "unguarded": lambda h, cards: (
        h.holds(*cards)
        and h.is_high(cards[-1])
        and not any(is_in_lower_half(h, x) for x in h.suit(cards[0].suit))
    ),
    "high_in_suit": lambda h, suit, count, cards: (
        is_penalty_suit(h, suit)
        and h.are_all(lambda x: x.suit == suit and h.is_high(x), count, cards)
    ),
    "weak_cards": lambda h, count, cards: h.has_stakes(-1) and h.counts(h.is_low, count, cards),
    "far_cards": far_cards,
}


def check_hand(case, contract_id, code, params):
    """Asserts that the words are true of the `Case`'s hand, in that contract."""
    assert HAND[code.removeprefix("hand.")](Hand(case, contract_id), **params), (
        code,
        params,
        case.hand,
    )
    return True
