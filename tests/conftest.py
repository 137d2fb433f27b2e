import pytest
from hypothesis import settings

from ladr_axler.givens.given import Given
from ladr_axler.tasks.catalogue import all_topics
from ladr_axler.topics.base import Topic

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture
def toy(monkeypatch):
    """A topic that shows what `draw` gives, and asks for `answer` of that."""
    monkeypatch.setattr(Given, "tagged", dict(Given.tagged))

    def define(asked, draw, answer, **members):
        class Toy(Topic):
            name, section, kind = "toy", "1A", asked
            split_by = ("objects",)

            objects: tuple

            @classmethod
            def plant(cls, rng, level):
                objects = draw(rng)
                return cls(objects), answer(*objects)

            def question(self):
                return repr(self.objects)

            def solve(self):
                return answer(*self.objects)

        for name, member in members.items():
            setattr(Toy, name, member)
        monkeypatch.setitem(all_topics(), "toy", Toy)
        return Toy

    return define
