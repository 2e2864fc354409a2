"""A whole Mixtral: layers of attention and MoE between a table of embeddings and its transpose.

Tokens are rows, as in the toy, and the MoE is the toy's own.
"""

from collections.abc import Sequence, Set
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from .functions import Array, Dot, sigmoid, softmax
from .moe import FFN, FFNPass, MoE, Routing


@dataclass(frozen=True, eq=False)
class SwiGLU(FFN):
    """Mixtral's expert: a smooth ReLU, scaled by a second projection of x."""

    scale: Array  # (features, width)

    def forward(self, x: Array, dot: Dot = np.matmul) -> FFNPass:
        """Compute FFN(x) = (SiLU(x · up) × (x · scale)) · down."""
        before = dot(x, self.up)
        hidden = before * sigmoid(before) * dot(x, self.scale)
        return FFNPass(x, before, hidden, dot(hidden, self.down))


class Norm(NamedTuple):
    weights: Array  # (features,)
    epsilon: float

    def forward(self, x: Array) -> Array:
        """Scale each token to a root mean square of 1, then each feature by its weight."""
        mean_square = (x * x).sum(axis=-1, keepdims=True) / x.shape[-1]
        scaled: Array = x / np.sqrt(mean_square + self.epsilon) * self.weights
        return scaled


class Rotation(NamedTuple):
    """Tells attention where a token stands, by turning pairs of its features further each place."""

    cos: Array  # (context, half of a head's features)
    sin: Array

    def forward(self, x: Array) -> Array:
        """Turn x, which is (heads, tokens, a head's features)."""
        cos, sin, half = self.cos[: x.shape[1]], self.sin[: x.shape[1]], x.shape[2] // 2
        a, b = x[..., :half], x[..., half:]
        return np.concatenate([a * cos - b * sin, b * cos + a * sin], axis=-1)


class Attention(NamedTuple):
    query: Array  # (heads, features, a head's features)
    key: Array
    value: Array
    out: Array  # (features, features)
    rotation: Rotation

    def forward(self, x: Array) -> Array:
        """Let each token take a weighted mean of what it and the tokens before it offer."""
        queries, keys = self.rotation.forward(x @ self.query), self.rotation.forward(x @ self.key)
        matches = queries @ keys.mT / keys.shape[-1] ** 0.5
        weights = softmax(np.where(np.tri(len(x), dtype=bool), matches, -np.inf))
        y: Array = np.concatenate(weights @ (x @ self.value), axis=-1) @ self.out
        return y


class Layer(NamedTuple):
    attention_norm: Norm
    attention: Attention
    moe_norm: Norm
    moe: MoE


@dataclass(frozen=True, eq=False)
class Transformer:
    embeddings: Array  # (vocabulary, features)
    layers: tuple[Layer, ...]
    last_norm: Norm
    context: int  # the most tokens that it reads

    def forward(
        self, ids: Sequence[int], off: Set[tuple[int, int]] = frozenset()
    ) -> tuple[Array, tuple[Routing, ...]]:
        """Give each token's last state and each layer's routing.

        `off` holds (layer, expert) pairs whose tokens must go to their next choice.
        """
        x = self.embeddings[list(ids)]
        routings = []
        for index, layer in enumerate(self.layers):
            if len(x):  # a softmax of nothing is undefined
                x = x + layer.attention.forward(layer.attention_norm.forward(x))
            moe = _without(layer.moe, off_in(index, off))
            mixed = moe.forward(layer.moe_norm.forward(x), np.matmul)
            x = x + mixed.y
            routings.append(mixed.routing)
        return self.last_norm.forward(x), tuple(routings)

    def next_chances(self, state: Array) -> Array:
        """Turn one token's last state into every token's probability of coming next."""
        # This is embeddings @ state, which in the browser has no BLAS and takes half as long again.
        return softmax(np.einsum("tf,f->t", self.embeddings, state))


def rotation(context: int, head_features: int, base: float) -> Rotation:
    """Tabulate rotary position embeddings (RoPE), in which each pair turns at its own speed."""
    speeds = base ** -(np.arange(0, head_features, 2) / head_features)
    angles = (np.arange(context)[:, None] * speeds).astype(np.float32)
    return Rotation(np.cos(angles), np.sin(angles))


def off_in(layer: int, off: Set[tuple[int, int]]) -> frozenset[int]:
    """Pick one layer's experts out of (layer, expert) pairs."""
    return frozenset(expert for where, expert in off if where == layer)


def _without(moe: MoE, experts: Set[int]) -> MoE:
    if not experts:
        return moe
    bias = np.zeros(len(moe.experts))
    bias[list(experts)] = -np.inf
    return replace(moe, bias=bias)
