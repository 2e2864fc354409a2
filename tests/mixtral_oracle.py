"""Mixtral again, a token at a time in doubles, from the model's files and with none of our code."""

import json
from functools import lru_cache
from pathlib import Path

import numpy as np

FOLDER = Path(__file__).parents[1] / "static/model"
CONFIG = json.loads((FOLDER / "config.json").read_bytes())
HEADS, HEAD_SIZE = CONFIG["num_attention_heads"], CONFIG["head_dim"]


def read_weights():
    content = (FOLDER / "model.safetensors").read_bytes()
    start = 8 + int.from_bytes(content[:8], "little")
    return {
        name.removeprefix("model.").removesuffix(".weight"): np.frombuffer(
            content[start:][slice(*entry["data_offsets"])], "<f2"
        )
        .reshape(entry["shape"])
        .astype(float)
        for name, entry in json.loads(content[8:start]).items()
        if "shape" in entry
    }


WEIGHTS = read_weights()


def shares(scores):
    powers = np.exp(scores - max(scores))
    return powers / sum(powers)


def normed(x, name):
    return WEIGHTS[name] * x / np.sqrt(np.mean(x**2) + CONFIG["rms_norm_eps"])


def turned(heads, place):
    """Each pair of features as a complex number, turned by its place."""
    speeds = CONFIG["rope_parameters"]["rope_theta"] ** -(np.arange(0, HEAD_SIZE, 2) / HEAD_SIZE)
    real, imaginary = np.hsplit(heads, 2)
    return (real + 1j * imaginary) * np.exp(1j * place * speeds)


def attend(x, layer, seen):
    query, key, value = (
        (WEIGHTS[f"{layer}.self_attn.{each}_proj"] @ x).reshape(HEADS, HEAD_SIZE) for each in "qkv"
    )
    query = turned(query, len(seen))
    seen.append((turned(key, len(seen)), value))
    keys, values = (np.stack(each, axis=1) for each in zip(*seen, strict=True))
    means = [
        shares((keys[head] @ query[head].conj()).real / HEAD_SIZE**0.5) @ values[head]
        for head in range(HEADS)
    ]
    return WEIGHTS[f"{layer}.self_attn.o_proj"] @ np.concatenate(means)


def mix(x, layer, off):
    """The output, every score, and the chosen experts' gates, best first."""
    scores, y = WEIGHTS[f"{layer}.block_sparse_moe.gate"] @ x, 0
    chosen = [at for at in np.argsort(-scores).tolist() if at not in off]
    chosen = chosen[: CONFIG["num_experts_per_tok"]]
    gates = dict(zip(chosen, shares(scores[chosen]), strict=True))
    for at, gate in gates.items():
        w1, w2, w3 = (WEIGHTS[f"{layer}.block_sparse_moe.experts.{at}.w{n}"] for n in (1, 2, 3))
        y = y + gate * w2 @ (w1 @ x / (1 + np.exp(-w1 @ x)) * (w3 @ x))
    return y, scores, gates


@lru_cache(maxsize=8)
def run(ids, off=()):
    """For each token: its scores and gates in each layer, and the chance of each next token."""
    seen, found = [[] for _ in range(CONFIG["num_hidden_layers"])], []
    for token in ids:
        x, routes = WEIGHTS["embed_tokens"][token], []
        for at, earlier in enumerate(seen):
            layer, unavailable = f"layers.{at}", [expert for where, expert in off if where == at]
            x = x + attend(normed(x, f"{layer}.input_layernorm"), layer, earlier)
            y, *route = mix(normed(x, f"{layer}.post_attention_layernorm"), layer, unavailable)
            x = x + y
            routes.append(route)
        found.append((routes, shares(WEIGHTS["embed_tokens"] @ normed(x, "norm"))))
    return found
