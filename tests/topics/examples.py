"""The topics that ask for an example, and a change of basis that keeps every property."""

from ladr_axler.exact import Matrix
from ladr_axler.givens.properties import Property
from ladr_axler.givens.terms import Example
from ladr_axler.planting.census import joining, stated
from ladr_axler.tasks.catalogue import all_topics
from ladr_axler.topics.examples import GiveAnExample

TOPICS = {name: T for name, T in all_topics().items() if issubclass(T, GiveAnExample)}
CATALOGUES = {
    f"{name} in {len(catalogue.objects)}": catalogue
    for name, topic in TOPICS.items()
    for catalogue in topic.catalogues
}


def property_of(quantity, summands):
    value = stated(joining(quantity)(map(quantity.of, summands)))
    return None if value is None else Property(quantity, value)


def in_another_basis(rng, objects, example):
    """The change is orthogonal (Cayley's transform), and each spanning list gains a vector."""
    A = rng.matrix(example.n, example.n, 1)
    K = A - A.transpose()
    Q = K.minus(1).solve(K.minus(-1))

    def padded(rows):
        return Matrix([*rows.rows(), rows.rows()[0] * 2 - rows.rows()[-1]])

    def moved(role, X):
        if role == "subspace":
            return padded((Q @ X).transpose()).transpose()
        return padded(X @ Q.transpose()) if role == "functionals" else Q @ X @ Q.transpose()

    parts = {x.parts[0]: moved(x.operation, example.parts[x.parts[0]]) for x in objects}
    return Example(example.n, parts)
