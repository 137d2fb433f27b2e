"""A prover for operator identities: Buchberger's completion, with a record of each step.

Each equation is read as a way to rewrite its leading word. Where two leading words overlap, the
two ways to rewrite the overlap give a new equation. Nothing here is trusted.
"""

from bisect import insort
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from heapq import heappop, heappush
from itertools import count
from typing import Literal

from ..exact import Scalar
from ..exact.words import Expression, Word, adjoint, necklace

Method = Literal["adjoint", "inverse", "positivity", "trace"]
"""What the prover may use beside algebra. Positivity is the trace rule with no word rotated."""

Terms = dict[Word, Scalar]
Step = tuple[Scalar, Word, "Fact", Word]
"""The term c·a·E·b."""
Reading = Literal[1, -1]
"""Longer words lead. Those of one length are compared from the left, or from the right."""

# An equation past these is dropped, so that a deep proof is never a long calculation.
MAX_DEGREE, MAX_OVERLAP, MAX_TERMS, MAX_COEFFICIENT = 10, 14, 5, 12

_necklace = lru_cache(maxsize=1 << 14)(necklace)


class Fact:
    """An equation with leading coefficient 1, and the steps from which its `method` draws it."""

    __slots__ = ("ancestry", "factors", "grounds", "lead", "method", "steps", "tail", "terms")

    def __init__(self, terms: Terms, lead: Word, steps: list[Step], method: Method | None) -> None:
        if (c := terms[lead]) != 1:
            terms = {w: a // c if a % c == 0 else Fraction(a, c) for w, a in terms.items()}
        self.terms, self.lead, self.steps, self.method = terms, lead, steps, method
        self.tail = [(word, -a) for word, a in terms.items() if word != lead]
        self.factors: tuple[Expression, ...] = ()
        self.ancestry = 0
        """A bit for each step of its proof."""
        self.grounds: set[int | Method] = {method} if method else set()
        """The methods, and the numbers of the hypotheses, that its proof uses."""
        for _, _, parent, _ in steps:
            self.ancestry |= parent.ancestry
            self.grounds |= parent.grounds

    @property
    def depth(self) -> int:
        """How many terms its proof cites."""
        return self.ancestry.bit_count()


class Prover:
    """`work` counts steps of rewriting. The `lemmas` are what it tries to prove by the trace.

    It resolves no overlap with more letters than its `reach`.
    """

    def __init__(
        self,
        hypotheses: Sequence[Expression],
        methods: Iterable[Method] = (),
        lemmas: Sequence[Expression] = (),
        reading: Reading = 1,
        reach: int = MAX_OVERLAP,
    ) -> None:
        self.methods, self.lemmas, self.reading = frozenset(methods), list(lemmas), reading
        self.rules: dict[Word, Fact] = {}
        self.work = self._bits = 0
        self._starting: dict[Word, list[Fact]] = defaultdict(list)
        self._ending: dict[Word, list[Fact]] = defaultdict(list)
        self._overlaps: list[tuple[int, int, int, Fact, Fact]] = []
        """A heap of those no longer than `_reached`. Most of the others are never needed."""
        self._longer: dict[int, list[tuple[int, Fact, Fact]]] = defaultdict(list)
        self._serial, self._reached, self.reach = count(), 0, reach
        self._waiting = [self._fact(dict(E), [], None) for E in reversed(hypotheses)]
        for number, fact in enumerate(reversed(self._waiting), 1):
            fact.grounds.add(number)

    def consequences(self, budget: int) -> Iterator[Fact]:
        """New equations, until there are no more or the work is spent."""
        lemmas_due = 0
        while self.work < budget:
            if self._waiting:
                fact = self._adopt(self._waiting.pop())
            elif self._longer and not self._overlaps:
                self._reached = min(self._longer)
                for pair in self._longer.pop(self._reached):
                    self._queue(*pair)
                continue
            elif self._overlaps and not (self.lemmas and self.work >= lemmas_due):
                fact = self._resolve(*heappop(self._overlaps))
            elif lemma := self._first_lemma(budget):
                fact = self._install(lemma)
            elif self._overlaps:
                fact, lemmas_due = None, 2 * self.work
            else:
                return
            if fact:
                yield fact

    def simplified(self, E: Expression) -> Expression:
        """Rewritten by the hypotheses and by what has been found so far."""
        while self._waiting:
            self._adopt(self._waiting.pop())
        return Expression(self._rewrite(dict(E), []))

    def prove(self, claim: Expression, budget: int) -> Fact | None:
        """The claim as a fact, as soon as it can be rewritten to 0."""
        touched = list(claim)
        for fact in self.consequences(budget):
            if any(fact.lead in word for word in touched):
                steps: list[Step] = []
                if not (left := self._rewrite(dict(claim), steps)):
                    (_, a, rule, b), *more = steps
                    restated = not (a or b or more) and rule.ancestry
                    return rule if restated else self._fact(dict(claim), steps, None)
                touched = [*claim, *left]
        return None

    def _rewrite(self, terms: Terms, steps: list[Step], modest: bool = False) -> Terms:
        """What is left, leading word first, when no rule applies. It uses up `terms`.

        If it must be `modest` and is not, nothing is left.
        """
        left: Terms = {}
        rules, reading, cost = self.rules, self.reading, 1 + len(self.rules) // 64
        words: list[tuple[int, Word, Word]] = []
        for word in terms:
            insort(words, (len(word), word[::reading], word))
        while words:
            length, _, word = words.pop()
            if not (c := terms[word]):
                continue
            self.work += cost
            for lead in rules:
                if lead in word:
                    break
            else:
                if modest and (length > MAX_DEGREE or len(left) == MAX_TERMS):
                    return {}
                left[word] = c
                continue
            a, _, b = word.partition(lead)
            steps.append((-c, a, rule := rules[lead], b))
            for middle, d in rule.tail:
                if (word := f"{a}{middle}{b}") in terms:
                    terms[word] += c * d
                else:
                    terms[word] = c * d
                    insort(words, (len(word), word[::reading], word))
        return left

    def _fact(self, terms: Terms, steps: list[Step], method: Method | None) -> Fact:
        fact = Fact(terms, lead(terms, self.reading), steps, method)
        if method != "adjoint":
            fact.ancestry |= ((1 << len(steps)) - 1) << self._bits
            self._bits += len(steps)
        return fact

    def _resolve(self, length: int, _: int, __: int, first: Fact, second: Fact) -> Fact | None:
        """Rewrite in two ways the word that begins with one lead and ends with the other."""
        rules = self.rules
        if first.lead not in rules or second.lead not in rules:
            return None
        a, b = first.lead[: length - len(second.lead)], second.lead[len(first.lead) - length :]
        self.work += 1
        # With a third lead inside it, this overlap follows from two shorter ones.
        inside = (a + second.lead)[1:-1]
        for lead in rules:
            if lead in inside:
                return None
        terms = {word + b: -c for word, c in first.tail}
        for word, c in second.tail:
            if total := terms.pop(a + word, 0) + c:
                terms[a + word] = total
        steps: list[Step] = [(1, "", first, b), (-1, a, second, "")]
        terms = self._rewrite(terms, steps, True)
        return self._install(self._fact(terms, steps, None)) if _modest(terms) else None

    def _adopt(self, fact: Fact) -> Fact | None:
        steps: list[Step] = [(1, "", fact, "")]
        terms = self._rewrite(dict(fact.terms), steps)
        if len(steps) == 1:
            return self._install(fact)
        return self._install(self._fact(terms, steps, None)) if _modest(terms) else None

    def _install(self, fact: Fact) -> Fact:
        new, rules = fact.lead, self.rules
        self._waiting += [rules.pop(lead) for lead in [lead for lead in rules if new in lead]]
        rules[new] = fact
        n, pairs = len(new), []
        for k in range(1, n):
            start, end = new[:k], new[-k:]
            self._starting[start].append(fact)
            for other in self._starting.get(end, ()):
                if other.lead in rules and (length := n + len(other.lead) - k) <= self.reach:
                    pairs.append((length, fact, other))
            for other in self._ending.get(start, ()):
                if other.lead in rules and (length := n + len(other.lead) - k) <= self.reach:
                    pairs.append((length, other, fact))
            self._ending[end].append(fact)
        for pair in pairs:
            if pair[0] > self._reached:
                self._longer[pair[0]].append(pair)
            else:
                self._queue(*pair)
        self.work += 4 + len(pairs) // 3
        if "adjoint" in self.methods and fact.method != "adjoint":
            starred = {adjoint(word): c for word, c in fact.terms.items()}
            self._waiting.append(self._fact(starred, [(1, "", fact, "")], "adjoint"))
        if "inverse" in self.methods:
            self._waiting += self._by_inverse(fact)
        return fact

    def _queue(self, length: int, first: Fact, second: Fact) -> None:
        if first.lead in self.rules and second.lead in self.rules:
            depth = (first.ancestry | second.ancestry).bit_count()
            heappush(self._overlaps, (length, depth, next(self._serial), first, second))

    def _by_inverse(self, fact: Fact) -> Iterator[Fact]:
        for B, A in swaps(fact.terms):
            self.work += 4
            new = self._fact(B * A - A * B + Expression(fact.terms), [(1, "", fact, "")], "inverse")
            new.factors = B, A
            yield new

    def _first_lemma(self, budget: int) -> Fact | None:
        """One with tr D*D = 0. The others are kept as rewritten, and without repeats."""
        lemmas, self.lemmas = self.lemmas, []
        seen: set[frozenset[tuple[Word, Scalar]]] = {frozenset()}
        for k, lemma in enumerate(lemmas):
            if self.work >= budget:
                break
            D = Expression(self._rewrite(dict(lemma), []))
            if (key := frozenset(D.items())) in seen:
                continue
            seen |= {key, frozenset((-D).items())}
            self.lemmas.append(D)
            if _modest(D):
                steps: list[Step] = []
                left = self._rewrite(D.adjoint() * D, steps)
                if not left or ("trace" in self.methods and self._traceless(left, steps)):
                    self.lemmas[-1:] = lemmas[k + 1 :]
                    return self._fact(D, steps, "trace" if left else "positivity")
        return None

    def _traceless(self, terms: Terms, steps: list[Step]) -> bool:
        """Whether rewriting rotations of the words leaves nothing."""
        terms = Expression.sum([(_necklace(word), c) for word, c in terms.items()])
        while terms:
            word = lead(terms)
            for rule, b in self._around(word):
                lower = [(_necklace(middle + b), d) for middle, d in rule.tail]
                self.work += 2
                if all((len(w), w) < (len(word), word) for w, _ in lower):
                    break
            else:
                return False
            c = terms.pop(word)
            steps.append((-c, "", rule, b))
            terms = Expression.sum([*terms.items(), *[(w, c * d) for w, d in lower]])
        return True

    def _around(self, word: Word) -> Iterator[tuple[Fact, Word]]:
        """Each rule and b such that the lead times b has the word's trace."""
        for twice in word * 2, adjoint(word) * 2:
            for lead, rule in self.rules.items():
                if lead in twice and len(lead) <= len(word):
                    k = twice.index(lead)
                    yield rule, twice[k + len(lead) : k + len(word)]


def lead(terms: Terms, reading: Reading = 1) -> Word:
    best = ""
    for word in terms:
        if len(word) > len(best) or (len(word) == len(best) and word[::reading] > best[::reading]):
            best = word
    return best


def swaps(terms: Terms) -> Iterator[tuple[Expression, Expression]]:
    """Each B, A for which this is AB = cI with c ≠ 0, and A or B is an operator plus a scalar."""
    longest = max(terms, key=len)
    for flip in (1, -1) if len(longest) > 1 else ():
        x = longest[::flip][0]
        # A sum of terms p(x)·w. One must have w = I, and x + shift must divide every other p.
        stems = [word[::flip].lstrip(x) for word in terms]
        if "" in stems:
            paired = len(terms) > 2 and all(stems.count(stem) > 1 for stem in stems if stem)
            flipped = {word[::flip]: c for word, c in terms.items()}
            for shift in (0, 1, -1, 2, -2) if paired else (0,):
                if quotient := _left_quotient(flipped, x, shift):
                    linear = Expression.sum([(x, 1), ("", shift)])
                    rest = Expression({word[::flip]: c for word, c in quotient.items()})
                    yield (rest, linear) if flip == 1 else (linear, rest)


def _modest(terms: Terms) -> bool:
    if not 0 < len(terms) <= MAX_TERMS or len(next(iter(terms))) > MAX_DEGREE:
        return False
    first = next(iter(terms.values()))
    ratios = [Fraction(c, first) for c in terms.values() if c != first and c != -first]
    return all(max(abs(r.numerator), r.denominator) <= MAX_COEFFICIENT for r in ratios)


def _left_quotient(terms: Terms, x: str, shift: int) -> Terms | None:
    """The B with terms = (x + shift)·B + c and c ≠ 0, if there is one."""
    terms, quotient = dict(terms), {}
    while word := max(terms, key=len, default=""):
        if word[0] != x:
            return None
        c = quotient[word[1:]] = terms.pop(word)
        if total := terms.pop(word[1:], 0) - c * shift:
            terms[word[1:]] = total
    return quotient if terms else None
