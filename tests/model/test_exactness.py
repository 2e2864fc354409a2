"""What is zero or tied on paper is so here."""

import numpy as np
import pytest
from hypothesis import given
from pytest import approx

from moe_explainer import load, run
from moe_explainer.formats.records import to_record
from moe_explainer.model.precision import paper_dot
from tests import oracle
from tests.strategies import cancelling_records, records, scenarios

FRACTIONS = ("0", "1/3", "-1/3", "2/3", "-2/3", "1", "-1", "3", "-3", "1/6", "1/7", "-7")


def assert_as_on_paper(record, noise=1e-10):
    found, exact = run(record), oracle.results(record)
    for key in ("selected", "dropped"):
        assert found[key] == exact.pop(key), key
    for key in ("expert_hidden", "expert_outputs"):
        assert found[key].keys() == exact[key].keys()
        found[key], exact[key] = (
            [value for row in each[key].values() for value in row] for each in (found, exact)
        )
    for key, values in exact.items():
        for ours, true in zip(found[key] or [], values or [], strict=True):
            assert ours == (approx(float(true), rel=1e-9, abs=noise) if true else 0), key


def test_two_scores_of_zero_tie_although_one_comes_from_cancelling():
    results = run("#x=0.6,0.4&router=1,0,-1,0,0,0,1.5,-1")
    assert (results["scores"], results["selected"]) == ([0.6, 0, 0, -0.4], [1, 2])
    assert results["tied"] == [2, 3]
    assert results["y"] == approx([-0.504, 1.717], abs=5e-4)


def test_a_hidden_unit_that_cancels_is_zero():
    assert run("#x=0.3,0.2")["dense_hidden"].count(0) == 7


def test_cancelling_does_not_decide_top_1():
    results = run("#x=0.7,0.7&router=0,-0.7,-1,-1,0,0.7,-1,-1&top_k=1")
    assert (results["selected"], results["tied"]) == ([1], [1, 2])


def test_scores_that_are_equal_on_paper_tie():
    results = run("#x=0.1,0.3&router=0,3,-1,0,1,0,0,-1&top_k=1")
    assert (results["selected"], results["tied"]) == ([1], [1, 2])


def test_thirds_cancel_after_passing_through_the_hidden_units():
    link = "#x=1,-1/3&dense-up=-1/3,-7,2/3,1/7,-3,-1,0,3&dense-down=2/3,0,-1/3,0,-2/3,0,1/3,0"
    assert run(link)["dense_y"] == [0, 0]


def test_a_small_number_is_not_taken_for_noise():
    results = run("#x=1e-12,2e-12")
    assert (results["scores"], results["selected"]) == ([1e-12, 2e-12, -1e-12, -2e-12], [2, 1])


@pytest.mark.parametrize("gate", ["softmax", "sigmoid"])
def test_affinities_too_near_1_or_0_to_differ_still_rank_as_on_paper(gate):
    assert run(f"#x=50,60&bias=0,0,0,0&gate={gate}")["selected"] == [2, 1]
    assert run(f"#x=50,-60&bias=0,1,0,0&top_k=1&gate={gate}")["selected"] == [2]


@given(cancelling_records(scales=[1, 1, 1e-3]))
def test_typed_decimals_give_the_zeros_and_ties_of_exact_fractions(record):
    assert_as_on_paper(record)


@given(cancelling_records(scales=[1e3]))
def test_so_do_large_ones(record):
    assert_as_on_paper(record, noise=1e-2)  # y is about 1e9


@given(records(lambda random: random.choice(FRACTIONS)))
def test_so_do_typed_fractions(record):
    assert_as_on_paper(record)


@given(scenarios(largest=[0.02, 2]))
def test_any_scenario_agrees_with_the_oracle(scenario):
    assert_as_on_paper(to_record(scenario))


@pytest.mark.parametrize(
    ("text", "value", "right"),
    [
        ("−4.563", -4.5625, True), ("−4.562", -4.5625, False), ("2", 2.0004, True),
        ("2", 2.4, False), ("12345", 12345.4, True), ("1.2e6", 1_249_000, True), ("−0", 0, False),
    ],
)  # fmt: skip
def test_the_oracle_rounds_as_a_student_does(text, value, right):
    assert oracle.agrees(text, value) == right


def test_the_oracle_knows_the_worked_example():
    numbers = oracle.numbers(to_record(load()))
    assert [numbers[name] for name in ("score-2", "expert-1-y-2", "dense-y-1")] == [2, 4, 3.25]
    assert numbers["moe-y-1"] == approx(1.46211716) and "expert-3-y-1" not in numbers


def test_a_sum_that_is_no_number_never_passes_for_zero():
    assert np.isnan(paper_dot(np.array([np.nan, 1]), np.ones((2, 1)))).all()
