"""Choosing properties that bind. Each comes with the rival examples that have it, as bits."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, combinations
from operator import and_

from ..givens.properties import Property

Candidate = tuple[Property, int]


def excluding(candidates: Iterable[Candidate], plain: int) -> list[Candidate] | None:
    """Some that no plain rival has all of, with none to spare. Earlier ones are preferred."""
    needed, left, offers = [], plain, iter(candidates)
    while left:
        if not (candidate := next(offers, None)):
            return None
        if (fewer := left & candidate[1]) != left:
            needed.append(candidate)
            left = fewer
    # A property is dropped if those before it and those kept after it suffice.
    kept: list[Candidate] = []
    before, after = accumulate([sums for _, sums in needed], and_, initial=plain), plain
    for candidate, earlier in reversed(list(zip(needed, before))):
        if earlier & after:
            kept.append(candidate)
            after &= candidate[1]
    return kept


def independent(
    chosen: list[Candidate], more: Iterable[Candidate], rivals: int, count: int, most: int
) -> list[Candidate]:
    """Up to `count`, the last of which leaves at most `most` rivals.

    For each of them some rival has all the others and not it, so none follows from the rest.
    """
    *misses, left = failing_only([sums for _, sums in chosen], rivals)
    for found, sums in more:
        if len(chosen) >= count:
            break
        fewer = left & sums
        if fewer == left or (len(chosen) == count - 1 and fewer.bit_count() > most):
            continue
        if all(miss & sums for miss in misses):
            chosen = [*chosen, (found, sums)]
            misses, left = [*[miss & sums for miss in misses], left ^ fewer], fewer
    return chosen


def tightened(
    chosen: list[Candidate], more: Iterable[Candidate], rivals: int, count: int
) -> list[Candidate]:
    """Up to `count`, adding those that the rivals which come closest most often lack.

    A rival that misses by one property is often a small change from an answer, as the rivals are
    only a sample. These may follow from all the rest, but none follows from any three.
    """
    offers, chosen = list(more), [*chosen]
    # Entry k holds the rivals that lack at most k of the properties.
    within, counted = [rivals] * 4, 0
    while len(chosen) < count and offers:
        for _, sums in chosen[counted:]:
            within = [near & sums | nearer for near, nearer in zip(within, [0, *within])]
        counted = len(chosen)
        close = next((near for near in within if near.bit_count() > 100), within[-1])
        offers.sort(key=lambda offer: -(close & offer[1]).bit_count())
        while offers and len(chosen) == counted:
            sets = [rivals, *[sums for _, sums in chosen], (offer := offers.pop())[1]]
            # The last few thousand rivals usually show that none follows, and far sooner.
            few = [sums >> max(rivals.bit_length() - 8000, 0) for sums in sets]
            if not (_one_follows(*few) and _one_follows(*sets)):
                chosen.append(offer)
    return chosen


def _one_follows(rivals: int, *properties: int) -> bool:
    """Whether the last follows from three of the others, or one of them from it and two."""
    *sets, new = properties
    if new in sets:
        return True
    lacking = [rivals & new & ~sums for sums in sets]
    lacking_new = rivals & ~new
    for j, k in combinations(range(len(sets)), 2):
        both = sets[j] & sets[k]
        if not all(both & bad for i, bad in enumerate(lacking) if i != j and i != k):
            return True
        both &= lacking_new
        if not both or not all(both & sums for sums in sets[k + 1 :]):
            return True
    return len(sets) == 1 and not (lacking[0] and sets[0] & lacking_new)


def failing_only(sets: Sequence[int], rivals: int) -> list[int]:
    """For each set, the rivals that are in all the others and not in it. Last, those in all."""
    misses: list[int] = []
    for sums in sets:
        misses, rivals = [*[miss & sums for miss in misses], rivals & ~sums], rivals & sums
    return [*misses, rivals]
