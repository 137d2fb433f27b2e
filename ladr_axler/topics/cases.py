"""Topics whose problems come in two cases, each with its own words and method."""

from ..exact import Vector
from ..givens.given import Given
from ..working.steps import Work
from .base import Topic


class Case(Given):
    def state(self) -> str:
        raise NotImplementedError

    def work(self, w: Work) -> Vector:
        raise NotImplementedError

    def solve(self) -> Vector:
        raise NotImplementedError

    def misread(self) -> Vector | None:
        """What a student gets who applies the map the wrong way."""
        raise NotImplementedError


class ByCases(Topic[Vector]):
    """A topic whose one field is a `Case`."""

    @property
    def case(self) -> Case:
        case: Case = next(iter(self.shown().values()))
        return case

    def question(self) -> str:
        return self.case.state()

    def work(self, w: Work) -> Vector:
        return self.case.work(w)

    def solve(self) -> Vector:
        return self.case.solve()
