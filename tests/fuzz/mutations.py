"""Damages real samples, which reaches deeper into a parser than random input does."""

import copy

from hypothesis import strategies as st

ODD = st.sampled_from(
    [None, True, -1, 0, 1.5, 2**63, 10**400, float("inf"), float("nan"), "", "\0", "\ud800", "٣"]
)
VALUES = st.recursive(
    ODD | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=4), inner),
    max_leaves=3,
)


def _places(value):
    """Yield each container within a JSON value, with each of its keys."""
    keys = (
        range(len(value)) if isinstance(value, list) else value if isinstance(value, dict) else ()
    )
    for key in keys:
        yield value, key
        yield from _places(value[key])


@st.composite
def damaged(draw, sample):
    """Up to three of its parts, at any depth, are dropped, replaced, or swapped with another."""
    value = copy.deepcopy(sample)
    for _ in range(draw(st.integers(1, 3))):
        if places := list(_places(value)):
            (holder, key), (other, its_key) = (draw(st.sampled_from(places)) for _ in range(2))
            if draw(st.integers(0, 3)):
                holder[key] = copy.deepcopy(draw(VALUES | st.just(other[its_key])))
            else:
                del holder[key]
    return value


@st.composite
def garbled(draw, sample):
    """A stretch of its bytes is replaced, and it may be cut short."""
    start = draw(st.integers(0, len(sample)))
    end = draw(st.sampled_from([start, start + 1, start + 20, len(sample)]))
    return sample[:start] + draw(st.binary(max_size=4)) + sample[end:]
