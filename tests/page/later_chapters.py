"""Holding the numbers of the training and real panels to independent sums, from their HTML."""

import json
import re
from functools import lru_cache
from html import unescape

import numpy as np
from pytest import approx

from moe_explainer.model.tasks import examples
from moe_explainer.view.real import visible
from moe_explainer.view.real_markup import LEAST_CHANCE, NOTICEABLE
from tests import mixtral_oracle, oracle
from tests.model.trained import MODEL


def inputs_of(state):
    """What the two panels work from, as JSON. The browser's Python runs this too."""
    import json

    from moe_explainer.formats.networks import ffn_record, moe_record
    from moe_explainer.page.chapters import shown
    from moe_explainer.page.panels import real, train

    found, own = {}, state.of(real.Real)
    if "train" in shown(state):
        run = train.current_run(state)
        twins = [ffn_record(ffn) for ffn in run.networks.twins.values()]
        found["train"] = [run.settings.task, run.step, moe_record(run.networks.moe), twins]
    if "real" in shown(state) and own.checkpoint:
        found["real"] = [real.text_of(state), sorted(own.off), own.layer, own.chosen]
    return json.dumps(found)


def check_later_chapters(inputs, html_of):
    """Give the names of the panels that were checked."""
    given = json.loads(inputs)
    for name, check in ("train", check_training), ("real", check_real):
        if name in given:
            check(html_of(name), *given[name])
    return set(given)


def ffn(weights, x):
    return np.maximum(x @ weights["up"], 0) @ weights["down"]


@lru_cache(maxsize=8)
def held_out(task, networks):
    """The three losses and the loads, point by point."""
    (record, twins), (points, targets) = json.loads(networks), examples(task, held_out=True)
    vectors, gate = oracle.exact(points.tolist()), record.get("gate", "softmax")
    dropped, outputs, choices = oracle.dropped_choices(record, vectors), [], []
    for token, x in enumerate(points):
        order = oracle.ranking(record, vectors[token])
        choices += (selected := order[: record["top_k"]])
        rivals = order if gate == "softmax" and record.get("softmax") == "all" else selected
        powers = np.exp(x @ record["router"])
        strengths = powers / (1 + powers) if gate == "sigmoid" else powers
        y = ffn(record["shared"], x) if record.get("shared") else np.zeros(2)
        for at in selected:
            share = strengths[at] / strengths[rivals].sum() * ((token, at) not in dropped)
            y = y + share * ffn(record["experts"][at], x)
        outputs.append(y)
    losses = [np.mean((y - targets) ** 2) for y in (outputs, *(ffn(w, points) for w in twins))]
    return losses, [choices.count(at) / len(choices) for at in range(len(record["experts"]))]


def check_training(html, task, step, *networks):
    losses, loads = held_out(task, json.dumps(networks))
    shown = dict(re.findall(r'data-value="([\w-]+)"[^>]*>([^<]*)', html))
    assert shown["step"] == str(step)
    for name, loss in zip(("loss-moe", "loss-dense", "loss-dense-compute"), losses, strict=True):
        assert oracle.agrees(shown[name], loss), (name, shown[name], loss)
    assert_written(re.findall(r">(\d+%)</text>", html), loads)


def assert_written(texts, values):
    """Each text is its value, to half of its last digit and the error of single precision."""
    for text, value in zip(texts, values, strict=True):
        digits, scale = text.strip("×%<").replace("−", "-"), 100 if "%" in text else 1
        if text.startswith("<"):
            assert scale * value < float(digits)
        else:
            half = 0.5 / 10 ** len(digits.partition(".")[2])
            assert float(digits) == approx(scale * value, abs=1.01 * half), text


def listed(html, kind):
    """The tokens of a list, each with the text beside it."""
    items = "".join(re.findall(rf'<ul class="{kind}".*?</ul>', html))
    return [[*map(unescape, each)] for each in re.findall(r"<code>(.*?)</.*?<span>(.*?)<", items)]


def check_real(html, text, off, layer, chosen):
    ids = tuple(MODEL.tokenizer.encode(text)[: MODEL.context])
    tokens = mixtral_oracle.run(ids, tuple(map(tuple, off)))
    experts = [",".join(str(at + 1) for at in routes[layer][1]) for routes, _ in tokens]
    assert re.findall(r'data-experts="([\d,]+)"', html) == experts
    if not ids:
        return
    routes, chances = tokens[-1 if chosen is None else min(chosen, len(ids) - 1)]
    scores, gates = routes[layer]
    assert_written(re.findall(r">(−?\d+\.\d)</text>", html), scores)
    assert_written(re.findall(r">(×[\d.]+)</text>", html), [gates[at] for at in sorted(gates)])
    words, texts = zip(*listed(html, "next"), strict=True)
    best = np.argsort(-chances)[: len(words)]
    assert [*words] == [visible(MODEL.tokenizer.text(token)) for token in best]
    assert_written(texts, chances[best])
    if off:
        check_damage(html, ids, mixtral_oracle.run(ids), tokens)


def check_damage(html, ids, whole, damaged):
    changes = [
        (token, before[token], after[token])
        for token, (_, before), (_, after) in zip(ids[1:], whole, damaged, strict=False)
        if before[token] > NOTICEABLE * after[token] and before[token] >= LEAST_CHANCE
    ]
    assert (f">{len(changes)} of your tokens" if changes else ">No prediction") in html
    changes.sort(key=lambda change: change[1] * np.log(change[2] / change[1]))
    rows = listed(html, "worse")
    assert bool(rows) == bool(changes)
    for (word, text), (token, *chances) in zip(rows, changes, strict=False):
        assert word == visible(MODEL.tokenizer.text(token))
        assert_written(text.split(" → "), chances)
