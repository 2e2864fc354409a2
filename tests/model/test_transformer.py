"""The NumPy model against transformers, and the promises that `read` makes."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from moe_explainer.model.errors import InputError
from moe_explainer.model.reading import LONGEST_TEXT, read
from tests import mixtral_oracle
from tests.model.trained import CASES, MODEL

SENTENCE = "We sailed in 1851, hunting the great white whale."
EXPERTS = st.tuples(st.integers(0, MODEL.layers - 1), st.integers(0, MODEL.expert_count - 1))


@pytest.mark.parametrize("case", CASES["readings"], ids=lambda case: ascii(case["text"][:20]))
def test_a_reading_is_that_of_transformers(case):
    reading = read(MODEL, case["text"], frozenset(map(tuple, case["off"])))
    assert list(reading.ids) == case["ids"][:64]
    assert reading.left_out == len(case["ids"][64:])

    recorded = zip(reading.layers, case["experts"], case["gates"], case["last_scores"], strict=True)
    for routing, experts, gates, last_scores in recorded:
        chosen = routing.ranking[:, :2]
        assert chosen.tolist() == experts
        assert_allclose(np.take_along_axis(routing.gates, chosen, axis=1), gates, atol=1e-4)
        assert_allclose(routing.scores[-1], last_scores, atol=2e-4)

    assert_allclose(reading.chances(), case["chances"], rtol=1e-3)
    tokens, chances = zip(*reading.likeliest(len(reading.ids) - 1), strict=True)
    assert list(tokens) == [MODEL.tokenizer.text(token) for token in case["next_ids"]]
    assert_allclose(chances, case["next_chances"], rtol=1e-3)


@pytest.mark.parametrize("case", CASES["readings"], ids=lambda case: ascii(case["text"][:20]))
def test_so_is_the_oracles(case):
    tokens = mixtral_oracle.run(tuple(case["ids"][:64]), tuple(map(tuple, case["off"])))
    for layer, experts in enumerate(case["experts"]):
        assert [[*routes[layer][1]] for routes, _ in tokens] == experts
    assert_allclose(tokens[-1][1][case["next_ids"]], case["next_chances"], rtol=1e-3)


def test_an_empty_text_has_no_tokens():
    reading = read(MODEL, "", frozenset({(0, 0)}))
    assert (reading.ids, reading.tokens, reading.left_out, reading.chances()) == ((), (), 0, [])
    assert [routing.gates.shape for routing in reading.layers] == [(0, 8)] * MODEL.layers


def test_the_longest_text_is_read_and_a_longer_one_refused():
    reading = read(MODEL, "1" * LONGEST_TEXT)
    assert (len(reading.tokens), reading.left_out) == (64, LONGEST_TEXT - 64)
    with pytest.raises(InputError, match="2,001 characters, and the limit is 2,000"):
        read(MODEL, "1" * (LONGEST_TEXT + 1))


def test_likeliest_and_chances_agree():
    reading = read(MODEL, SENTENCE)
    everything = reading.likeliest(1, count=10_000)
    assert sum(chance for _, chance in everything) == pytest.approx(1, abs=1e-5)
    assert dict(everything)[reading.tokens[2]] == pytest.approx(reading.chances()[1])


@given(st.text(min_size=1, max_size=12))
def test_later_text_changes_nothing_before_it(more):
    short, long = read(MODEL, SENTENCE), read(MODEL, f"{SENTENCE}\n{more}")
    count = len(short.ids)
    assert_allclose(long.chances()[: count - 1], short.chances(), rtol=1e-3)
    assert_allclose(long.layers[-1].gates[:count], short.layers[-1].gates, atol=1e-4)


@given(st.frozensets(EXPERTS, min_size=1, max_size=6))
def test_tokens_of_an_expert_that_is_off_go_to_their_next_choice(off):
    for layer, routing in enumerate(read(MODEL, SENTENCE, off).layers):
        on = [expert for expert in range(8) if (layer, expert) not in off]
        for scores, gates in zip(routing.scores, routing.gates, strict=True):
            assert set(gates.nonzero()[0]) == set(sorted(on, key=scores.__getitem__)[-2:])
            assert gates.sum() == pytest.approx(1)


@pytest.mark.parametrize(
    ("off", "message"),
    [
        ({(1, expert) for expert in range(7)}, "2 must stay on in layer 2"),
        ({(0, 8)}, "no expert 9 in layer 1"),
        ({(3, 0)}, "no expert 1 in layer 4"),
        ({(0, -1)}, "no expert 0 in layer 1"),
    ],
)
def test_an_impossible_switching_off_is_refused(off, message):
    with pytest.raises(InputError, match=message):
        read(MODEL, SENTENCE, frozenset(off))
