"""A scenario: both networks, a sentence, and which of its tokens we follow."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from .errors import InputError
from .functions import Array, frozen
from .moe import FFN, MoE
from .names import DENSE, Cell, Matrix, Owner

FEATURES = 2
EXPERT_COUNTS = range(2, 9)
EXPERT_WIDTHS = range(1, 5)
DENSE_WIDTHS = range(1, 33)
MOST_TOKENS = 12
LONGEST_TOKEN = 100
LONGEST_TEXT = 2_000  # characters, for the trained model
LARGEST_NUMBER = 1_000_000
LARGEST_CAPACITY_FACTOR = 8


class Token(NamedTuple):
    text: str
    x: tuple[float, ...]


class Question(NamedTuple):
    prompt: str
    choices: tuple[str, ...]
    answer: int  # from 0
    change: str = ""  # a link's fragment, applied once the student has answered
    why: str = ""


@dataclass(frozen=True, eq=False)
class Scenario:
    """Immutable, and equal to any other that holds the same numbers and words."""

    dense: FFN
    moe: MoE
    tokens: tuple[Token, ...]
    followed: int
    title: str = ""
    questions: tuple[Question, ...] = ()

    def __post_init__(self) -> None:
        """Refuse parts that do not fit together. The readers in `formats` check each number."""
        moe, count = self.moe, len(self.moe.experts)
        factor = moe.capacity_factor
        for holds, need in (
            (count in EXPERT_COUNTS, f"{EXPERT_COUNTS[0]} to {EXPERT_COUNTS[-1]} experts"),
            (moe.top_k in range(1, count + 1), f"a top_k from 1 to {count}"),
            (moe.router.shape == (FEATURES, count), f"a {FEATURES} × {count} router"),
            (moe.bias is None or moe.bias.shape == (count,), f"a bias of {count} numbers"),
            (
                factor is None or 0 < factor <= LARGEST_CAPACITY_FACTOR,
                f"a capacity_factor above 0 and up to {LARGEST_CAPACITY_FACTOR}",
            ),
            (0 < len(self.tokens) <= MOST_TOKENS, f"1 to {MOST_TOKENS} tokens"),
            (self.followed in range(len(self.tokens)), "to follow one of its tokens"),
        ):
            if not holds:
                raise InputError(f"A scenario needs {need}.")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Scenario) or hash(self) != hash(other):  # as after most edits
            return False
        return self is other or self._value == other._value

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash((self.tokens, self.followed, self.moe.top_k, *self.moe.router.ravel().tolist()))

    @cached_property
    def _value(self) -> tuple[object, ...]:
        moe, words = self.moe, (self.tokens, self.followed, self.title, self.questions)
        weights = {name: matrix.tolist() for name, matrix in self.matrices.items()}
        return *words, moe.top_k, moe.rule, moe.capacity_factor, weights

    @property
    def token(self) -> Token:
        return self.tokens[self.followed]

    @cached_property
    def ffns(self) -> Mapping[Owner, FFN]:
        return {**self.moe.ffns, DENSE: self.dense}

    @cached_property
    def matrices(self) -> Mapping[Matrix, Array]:
        """Both networks' weights, under the names that fields, edges and links share."""
        return self.moe.matrices() | self.dense.matrices(DENSE)

    def matrix(self, name: Matrix) -> Array:
        """Look up a matrix of weights, or a token's vector."""
        if name.kind == "x":
            return frozen(self.tokens[self._token_of(name)].x)
        return self.matrices[name]

    def value(self, cell: Cell) -> float:
        if cell.matrix.kind == "x":
            return self.tokens[self._token_of(cell.matrix)].x[cell.at[0]]
        return float(self.matrices[cell.matrix][cell.at])

    def with_value(self, cell: Cell, value: float) -> "Scenario":
        matrix = self.matrix(cell.matrix).copy()
        matrix[cell.at] = value
        return self.with_matrix(cell.matrix, matrix)

    def with_matrix(self, name: Matrix, numbers: object) -> "Scenario":
        if name.kind != "x":
            return self.with_matrices({name: frozen(numbers)})
        tokens, at = list(self.tokens), self._token_of(name)
        tokens[at] = Token(tokens[at].text, tuple(frozen(numbers).tolist()))
        return replace(self, tokens=tuple(tokens))

    def with_matrices(self, new: Mapping[Matrix, Array]) -> "Scenario":
        dense = self.dense.with_matrices(DENSE, new)
        return replace(self, dense=dense, moe=self.moe.with_matrices(new))

    def with_moe(self, **changes: Any) -> "Scenario":
        """Change some of the MoE's fields, such as `top_k`."""
        return replace(self, moe=replace(self.moe, **changes))

    def _token_of(self, name: Matrix) -> int:
        return self.followed if name.owner is None or name.owner.at is None else name.owner.at
