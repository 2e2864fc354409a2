"""Typed names for networks, matrices, weights and nodes.

They count from 0, as arrays do. Each has a `name` for fields and links, which counts from 1.
"""

from functools import cache
from typing import Literal, NamedTuple, TypeAlias


class Owner(NamedTuple):
    kind: Literal["dense", "moe", "expert", "shared", "token"]
    at: int | None = None

    @property
    def name(self) -> str:
        return self.kind if self.at is None else f"{self.kind}-{self.at + 1}"


class Matrix(NamedTuple):
    """An editable array, such as `router` or `expert-2-up`."""

    kind: Literal["x", "router", "bias", "up", "down"]
    owner: Owner | None = None

    @property
    def name(self) -> str:
        return f"{self.owner.name}-{self.kind}" if self.owner else self.kind


class Cell(NamedTuple):
    """One number of a matrix, such as `x-1` or the weight `expert-2-up-1-3`."""

    matrix: Matrix
    at: tuple[int, ...]

    @property
    @cache  # noqa: B019  (there are only a few hundred cells)
    def name(self) -> str:
        return "-".join([self.matrix.name, *[str(index + 1) for index in self.at]])


class Node(NamedTuple):
    """One computed number, such as `score-2` or `dense-hidden-3`."""

    kind: Literal["x", "score", "gate", "hidden", "y"]
    owner: Owner | None
    at: int

    @property
    def name(self) -> str:
        return f"{self.owner.name + '-' if self.owner else ''}{self.kind}-{self.at + 1}"


Part: TypeAlias = Cell | Node  # an edge or a node of a diagram

DENSE, MOE, SHARED = Owner("dense"), Owner("moe"), Owner("shared")
X, ROUTER, BIAS = Matrix("x"), Matrix("router"), Matrix("bias")


def expert(index: int) -> Owner:
    return Owner("expert", index)


def token_vector(index: int) -> Matrix:
    return Matrix("x", Owner("token", index))
