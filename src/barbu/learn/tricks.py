"""The points of a contract in tricks. The learner plays last, so what a card does is plain."""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence
from functools import partial

from barbu.bots.random_bot import any_of
from barbu.engine.deal import Deal, tally_of
from barbu.engine.scoring import most_of_a_suit, points_taken, suits_taken
from barbu.engine.tricks import TrickPlay, beats, best_card
from barbu.learn.positions import after_calls, deal_out, new_deal, played_out, shuffled
from barbu.learn.puzzles import SHORT_HAND, Outcome, Point, Puzzle, find, seat_and_hand, try_and_see
from barbu.learn.script import tricks_of
from barbu.locales import Message, message
from barbu.rules.cards import CARDS, Card
from barbu.rules.model import TrickContract
from barbu.rules.setup import Setup

_DEALS, _ENDINGS = 50, 8
_FEW_CARDS = 4
_MOST_PUZZLES = 2


def find_trick_puzzles(
    setup: Setup, contract: TrickContract, rng: random.Random, calls: Sequence[str]
) -> list[tuple[Point, Deal]]:
    """Finds a position for each of the contract's points, in deals that begin with `calls`."""
    values, sign = setup.values[contract.id], setup.rules.sign
    merits = [sign * points for points in (*values.cards.values(), *values.tricks)]
    bad_cards = [card for card, points in values.cards.items() if sign * points < 0]
    suited: dict[Point, object] = {
        _most: values.most_of_a_suit,
        partial(_high_or_low, is_wanted=False): min(merits) < 0,
        partial(_high_or_low, is_wanted=True): max(merits) > 0,
        _trump: contract.trumps and max(merits) > 0,
        _shed: 0 < len(bad_cards) <= _FEW_CARDS,
        _spend: sign * values.tricks[-1] < 0
        and 0 in values.tricks[-SHORT_HAND:]
        and not values.most_of_a_suit,  # where no trick is free
    }
    points = [point for point, is_suited in suited.items() if is_suited][:_MOST_PUZZLES]
    found = find(points, _positions(setup, contract, rng, calls, _DEALS))
    found = found or find([try_and_see], _positions(setup, contract, rng, calls, 4))
    return list(found.items())


def _positions(
    setup: Setup, contract: TrickContract, rng: random.Random, calls: Sequence[str], deals: int
) -> Iterator[Deal]:
    """Gives positions before a trick's last card, with a few scoring cards kept for the ending."""
    worth = setup.values[contract.id].cards
    for _ in range(deals):
        kept = sorted(shuffled(list(worth), rng), key=lambda card: -abs(worth[card]))[:2]
        deal = new_deal(setup, contract, deal_out(setup, rng))
        for call in calls:
            deal = deal.play(call)
        deal, early = after_calls(deal), []
        while not deal.is_over and len(tricks_of(deal)) < setup.hand_size - SHORT_HAND:
            if _is_last_to_play(deal):
                early.append(deal)
            spare = [move for move in deal.legal_moves if move not in kept]
            deal = deal.play(any_of(spare or deal.legal_moves, rng))
        for _ in range(_ENDINGS):
            ending = deal
            while not ending.is_over:
                if _is_last_to_play(ending):
                    yield ending
                ending = ending.play(any_of(ending.legal_moves, rng))
        yield from reversed(early)


def _play(deal: Deal) -> TrickPlay:
    assert isinstance(deal.phase, TrickPlay)
    return deal.phase


def _is_last_to_play(deal: Deal) -> bool:
    return len(_play(deal).cards) == len(deal.hands) - 1


def _following(deal: Deal) -> list[Card]:
    """The legal cards, if they are of the suit led."""
    led = _play(deal).cards[0].suit
    cards = [CARDS[move] for move in deal.legal_moves]
    return cards if all(card.suit == led for card in cards) else []


def _gain(before: Deal, after: Deal, seat: int) -> int:
    return after.scores[seat] - before.scores[seat]


def _is_plain(deal: Deal) -> bool:
    """Whether the scores are just the tricks' own points, with no sweep or the like."""
    return list(deal.scores) == points_taken(len(deal.hands), deal.terms.values, tricks_of(deal))


def _taken(before: Deal, after: Deal) -> tuple[int, int]:
    """Who took the last trick, and for how many points."""
    winner = tricks_of(after)[-1].winner
    return winner, _gain(before, after, winner)


def _high_or_low(deal: Deal, is_wanted: bool) -> Puzzle | None:
    seat, _ = seat_and_hand(deal)
    play, values, cards = _play(deal), deal.terms.values, _following(deal)
    best = best_card(play.cards, deal.terms.trumps)
    higher = [card for card in cards if card.suit == best.suit and card.height > best.height]
    sign = deal.rules.sign * (1 if is_wanted else -1)
    prizes = [card for card in play.cards if sign * values.cards.get(card, 0) > 0]
    has_worth = sign * values.tricks[len(play.done)] > 0
    if not 0 < len(higher) < len(cards) or not (prizes or has_worth):
        return None
    outcomes = {}
    for card in cards:
        after = deal.play(card)
        winner, points = _taken(deal, after)
        if (winner == seat) != (card in higher) or sign * points <= 0 or not _is_plain(after):
            return None
        if winner == seat:
            said = message("learn.took" if is_wanted else "learn.too_high", points=points)
        elif is_wanted:
            said = message("learn.too_low", card=card, best=best)
        else:
            said = message("learn.ducked", seat=winner, points=points)
        is_priced = "points" in said.params
        outcomes[str(card)] = Outcome(after, said, [card if winner == seat else best], is_priced)
    right = [card for card in cards if (card in higher) == is_wanted]
    ask = message("learn.take" if is_wanted else "learn.duck", best=best)
    # A salad shows best where two of its cards count at once.
    shown = min(len(set(values.cards.values())), 2 if len(values.parts) > 1 else 1)
    is_uneven = any(card in values.cards for card in cards)  # the trick's worth then varies
    strays = sum(card.suit != best.suit and card not in prizes for card in play.cards)
    flaws = abs(len(prizes) - shown) + is_uneven + (strays > len(play.cards) // 4)
    return Puzzle(ask, [best], right, outcomes, _notice(deal, prizes, is_wanted), flaws)


def _notice(deal: Deal, prizes: list[Card], is_wanted: bool) -> tuple[Message, list[Card]] | None:
    """What makes this trick count, unless all do alike."""
    tricks, number = deal.terms.values.tricks, len(tricks_of(deal)) + 1
    if prizes:
        code = "learn.prize" if is_wanted else "learn.danger"
        return message(code, card=prizes[0]), prizes
    if len(set(tricks)) == 1:
        return None
    if number == len(tricks) - 1:
        return message("learn.second_last"), []
    return message("learn.nth_trick", number=number), []


def _trump(deal: Deal) -> Puzzle | None:
    seat, hand = seat_and_hand(deal)
    play, trumps = _play(deal), deal.terms.trumps
    led = play.cards[0].suit
    right = [move for move in deal.legal_moves if CARDS[move].suit == trumps]
    if not right or any(card.suit == led for card in hand):
        return None
    outcomes = {}
    for move in deal.legal_moves:
        after = deal.play(move)
        winner, points = _taken(deal, after)
        if (winner == seat) != (move in right) or deal.rules.sign * points <= 0:
            return None
        code = "learn.trumped" if move in right else "learn.no_trump"
        outcomes[move] = Outcome(after, message(code, seat=winner, points=points), [move])
    if not all(_is_plain(outcome.deal) for outcome in outcomes.values()):
        return None
    ask = message("learn.trump", suit=led)
    return Puzzle(ask, right, right, outcomes, flaws=len(right) != 1 or len(hand) == 1)


def _shed(deal: Deal) -> Puzzle | None:
    seat, hand = seat_and_hand(deal)
    led, worth = _play(deal).cards[0].suit, deal.terms.values.cards
    bad = [card for card in hand if deal.rules.sign * worth.get(card, 0) < 0]
    if len(bad) != 1 or not _is_short_choice(deal) or any(card.suit == led for card in hand):
        return None
    if (card := bad[0]) not in deal.legal_moves:
        return None
    after = deal.play(card)
    winner, points = _taken(deal, after)
    kept = _kept(deal, card)
    if not kept or winner == seat or deal.rules.sign * points >= 0 or not _is_plain(after):
        return None
    said = message("learn.ducked", seat=winner, points=points)
    thrown = Outcome(after, said, [card], is_priced=True)
    ask = message("learn.shed", suit=led, card=card)
    costs = {points, *(outcome.say.params["points"] for outcome in kept.values())}
    return Puzzle(ask, [card], [card], {**kept, card: thrown}, flaws=len(costs - {worth[card]}))


def _spend(deal: Deal) -> Puzzle | None:
    seat, _ = seat_and_hand(deal)
    cards = _following(deal)
    if not cards or not _is_short_choice(deal):
        return None
    if any(deal.play(card).scores != deal.scores for card in cards):
        return None
    card = max(cards, key=lambda each: each.height)
    end, kept = played_out(deal.play(card)), _kept(deal, card)
    if not kept or _gain(deal, end, seat):
        return None
    spent = Outcome(end, message("learn.spent"))
    return Puzzle(message("learn.spend", card=card), [card], [card], {**kept, card: spent})


def _most(deal: Deal) -> Puzzle | None:
    """A puzzle in which one trick, taken or not, settles who ends with the most of a suit."""
    seat, _ = seat_and_hand(deal)
    share, taken = deal.terms.values.most_of_a_suit, suits_taken(deal.terms, deal.phase)[seat]
    cards, is_wanted = _following(deal), deal.rules.sign * share > 0
    best = best_card(_play(deal).cards, deal.terms.trumps)
    higher = [card for card in cards if beats(card, best, deal.terms.trumps)]
    if not taken or not 0 < len(higher) < len(cards) or not _is_short_choice(deal):
        return None
    outcomes = {}
    for card in cards:
        end = played_out(deal.play(card))
        holder, *tied = most_of_a_suit(tricks_of(end))
        if tied or (holder == seat) != (card in higher) or tally_of(end).sweeper is not None:
            return None
        suit, count = suits_taken(end.terms, end.phase)[holder][0]
        things = message("taken.suit", key=suit, count=count).to_data()
        code = "learn.most.yours" if holder == seat else "learn.most.theirs"
        outcomes[str(card)] = Outcome(end, message(code, seat=holder, things=things, points=share))
    things = message("taken.suit", key=taken[0][0], count=taken[0][1]).to_data()
    notice = message("learn.most.so_far", things=things), ()
    right = [card for card in cards if (card in higher) == is_wanted]
    ask = message("learn.take" if is_wanted else "learn.duck", best=best)
    return Puzzle(ask, [best], right, outcomes, notice, flaws=best.suit != taken[0][0])


def _is_short_choice(deal: Deal) -> bool:
    return len(deal.legal_moves) > 1 and len(seat_and_hand(deal)[1]) <= SHORT_HAND


def _kept(deal: Deal, card: Card) -> dict[str, Outcome] | None:
    """For each other move, the play up to where this card costs its holder, if it always does."""
    seat, _ = seat_and_hand(deal)
    outcomes = {}
    for move in deal.legal_moves:
        if move == card:
            continue
        before = after = deal.play(move)
        for _, later in played_out(after).history[len(after.history) :]:
            after = after.play(later)
            if not _play(after).cards:
                if card in tricks_of(after)[-1].cards:
                    break
                before = after
        winner, points = _taken(before, after)
        is_costly = winner == seat and deal.rules.sign * points < 0
        if not is_costly or card not in tricks_of(after)[-1].cards or not _is_plain(after):
            return None
        said = message("learn.kept", card=card, points=points)
        outcomes[move] = Outcome(after, said, [card], is_priced=True)
    return outcomes
