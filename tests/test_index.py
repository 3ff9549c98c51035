import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from ontoseg.rules.index import SequenceIndex

keys = st.sampled_from("abcd")


@given(
    st.lists(st.lists(keys, min_size=1, max_size=3), max_size=8),
    st.lists(st.lists(keys, min_size=1, max_size=2, unique=True), max_size=12),
    st.integers(0, 12),
)
def test_finds_what_a_plain_scan_finds(sequences, text, cut):
    unit = (np.arange(len(text)) >= cut).astype(int)
    found = SequenceIndex.build(sequences).search(text, np.arange(len(text)), unit)
    expected = [
        (first, stop, number)
        for number, sequence in enumerate(sequences)
        for first, stop in enumerate(range(len(sequence), len(text) + 1))
        if unit[first] == unit[stop - 1]
        and all(key in word for key, word in zip(sequence, text[first:stop], strict=True))
    ]
    assert sorted(zip(found.first, found.stop, found.sequence, strict=True)) == sorted(expected)
