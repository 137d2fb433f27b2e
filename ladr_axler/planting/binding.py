"""Choosing properties that bind. Each comes with the rival examples that have it, as bits."""

from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import accumulate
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
    chosen: list[Candidate], more: Iterable[Candidate], rivals: int, count: int, most: int
) -> list[Candidate]:
    """Up to `count`, adding those that the rivals which come closest most often lack.

    A rival that misses by one property is often a small change from an answer, as the rivals are
    only a sample. These may follow from all the rest, but none follows from any three.
    There are none if all the candidates together leave more than `most` rivals.
    """
    offers, chosen, sets = list(more), [*chosen], [sums for _, sums in chosen]
    if reduce(and_, [sums for _, sums in chosen + offers], rivals).bit_count() > most:
        return []
    # Entry k holds the rivals that lack at most k of the properties.
    within, counted = [rivals] * 4, 0
    while len(chosen) < count <= len(chosen) + len(offers):
        for sums in sets[counted:]:
            within = [near & sums | nearer for near, nearer in zip(within, [0, *within])]
        counted = len(chosen)
        close = next((near for near in within if near.bit_count() > 100), within[-1])
        offers.sort(key=lambda offer: -(close & offer[1]).bit_count())
        misses = [within[1] ^ within[1] & sums for sums in sets]
        while offers and len(chosen) == counted:
            if not _one_follows(sets, (offer := offers.pop())[1], rivals, misses):
                chosen.append(offer)
                sets.append(offer[1])
    return chosen


def _one_follows(sets: list[int], new: int, rivals: int, misses: list[int]) -> bool:
    """Whether the new one follows from three of the sets, or one of them from it and two.

    For each set, `misses` has the rivals that are in only all the others. One in `new` clears it.
    """
    having = rivals & new
    return _excluded(rivals ^ having, sets, 3) or any(
        not misses[k] & new and _excluded(having ^ having & sums, sets[:k] + sets[k + 1 :], 2)
        for k, sums in enumerate(sets)
    )


def _excluded(rivals: int, sets: list[int], most: int) -> bool:
    """Whether some `most` of the sets, or fewer, have none of these rivals in common."""
    if not rivals or most == 1:
        return not (rivals and all(map(rivals.__and__, sets)))
    # Keep some rivals that are in as many of the sets as may be. It takes another to exclude them.
    kept, others = rivals, []
    for sums in sets:
        if both := kept & sums:
            kept = both
        else:
            others.append(sums)
    return any(_excluded(rivals & sums, sets, most - 1) for sums in others)


def failing_only(sets: Sequence[int], rivals: int) -> list[int]:
    """For each set, the rivals that are in all the others and not in it. Last, those in all."""
    misses: list[int] = []
    for sums in sets:
        misses, rivals = [*[miss & sums for miss in misses], rivals & ~sums], rivals & sums
    return [*misses, rivals]
