"""Which experts a token asks for, and which of them have room for it."""

from math import ceil

import numpy as np

from .functions import Array
from .precision import comparable
from .rules import Rule


def preferences(scores: Array, rule: Rule, bias: Array | None) -> Array:
    """Compute what experts are ranked by: their scores or, with a bias, affinity + bias."""
    return scores if bias is None else rule.affinity(scores) + bias


def best_first(scores: Array, rule: Rule, bias: Array | None) -> Array:
    """List each token's experts from best to worst. A tie goes to the lower number."""
    keys = [-comparable(scores)]
    if bias is not None:
        # The last key leads. Where affinities are too near 0 or 1 to tell, the larger bias is ahead
        # on paper (0.00…1 + 1 beats 0.99…9 + 0), and after that the larger score.
        keys += np.broadcast_arrays(-bias, -comparable(preferences(scores, rule, bias)))
    ranking: Array = np.lexsort(keys)
    return ranking


def first(count: int, ranking: Array) -> Array:
    """Mark each token's `count` best experts."""
    places: Array = ranking.argsort(axis=1)  # each expert's place in its token's ranking
    return places < count


def slot_count(factor: float, tokens: int, top_k: int, experts: int) -> int:
    """Count an expert's slots: ⌈factor × tokens × top_k ÷ experts⌉."""
    # Without the rounding, 1.1 × 10 would need a twelfth slot.
    return max(1, ceil(float(f"{factor * tokens * top_k / experts:.12g}")))


def queue_places(ranking: Array, top_k: int) -> Array:
    """Give each choice its place in its expert's queue, from 1; 0 where there is no choice.

    All first choices queue in the tokens' order, then all second choices, and so on.
    """
    asks = ranking.T[:top_k, :, None] == np.arange(ranking.shape[1])  # (choice, token, expert)
    places = asks.reshape(-1, ranking.shape[1]).cumsum(axis=0).reshape(asks.shape)
    per_token: Array = (places * asks).sum(axis=0)
    return per_token


def with_room(selected: Array, ranking: Array, top_k: int, factor: float | None) -> Array:
    """Mark the choices that get a slot. Without a capacity factor, all do."""
    if factor is None:
        return selected
    tokens, experts = ranking.shape
    return selected & (queue_places(ranking, top_k) <= slot_count(factor, tokens, top_k, experts))
