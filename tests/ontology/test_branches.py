import numpy as np
from hypothesis import given
from hypothesis import strategies as st

import inme
from inme.ontology.branches import subtrees
from inme.ontology.hierarchy import Hierarchy
from inme.ontology.value import Ontology


@given(st.lists(st.tuples(st.sampled_from("abcdef"), st.sampled_from("abcdef")), min_size=1))
def test_the_first_class_of_a_cycle_has_the_subtree_of_each(pairs):
    onto = Ontology.of(subsumptions=pairs)
    hierarchy, size = Hierarchy.of(onto), len(onto.classes)
    plain = hierarchy.ancestors.toarray() | np.eye(size, dtype=bool)
    assert (subtrees(hierarchy, size).toarray()[:, hierarchy.representatives] == plain).all()


def test_a_long_cycle_is_clustered_in_linear_space():
    names = [f"urn:x:{word}_{number}" for word in ("pot", "pan") for number in range(300)]
    onto = Ontology.of(subsumptions=zip(names, names[1:] + names[:1], strict=True))
    assert subtrees(Hierarchy.of(onto), len(names)).nnz == len(names)
    assert len(inme.cluster(onto, k=2)) == 2
