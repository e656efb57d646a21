"""Every parser, fuzzed. `pytest --hypothesis-profile thorough` gives it a larger budget."""

import pkgutil
import re
from importlib import import_module

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from model.bench import growth
from model.bench.parsers import TARGETS
from model.bench.parsers.files import IMPORTERS
from model.bench.parsers.targets import NEXT
from model.bench.reporting import Results
from reverie import importers
from reverie.errors import ReverieError
from reverie.records import Found
from tests.support.texts import texts

EDGES = [
    "0",
    "-1",
    "9" * 30,
    "9" * 5000,
    "1e999",
    "²",
    "٣",
    "İ",
    "0001-01-01",
    "9999-12-31",
    "99991231T235959Z",
    "24:00",
]
VALUES = ["null", "true", "[]", "{}", "[null]", '{"a": 1}', "1.5", '""', '"\\ud800"', '"\\u0000"', "NaN"]
PART = re.compile(r'("[^"]*"|\w+|\W)')


def named(target):
    return target.name


@st.composite
def inputs(draw, target):
    """Text made of the target's own shapes and of any Unicode, in its frame, and then with parts of that replaced."""
    shapes = st.builds(lambda shape, size: shape.text(size), st.sampled_from(target.shapes), st.integers(1, 30))
    pieces = shapes | shapes | st.sampled_from(EDGES) | texts
    parts = PART.findall(target.frame("".join(draw(st.lists(pieces, min_size=1, max_size=6)))))
    for _ in range(draw(st.integers(0, 3)) if parts else 0):
        parts[draw(st.integers(0, len(parts) - 1))] = draw(st.sampled_from(["", *VALUES, *EDGES]) | pieces)
    return "".join(parts)


@pytest.mark.parametrize("target", TARGETS, ids=named)
@settings(max_examples=settings().max_examples // 10)
@given(data=st.data())
def test_a_parser_returns_or_names_the_cause(target, data):
    text = data.draw(inputs(target))
    try:
        result = target.run(text)
    except ReverieError as error:
        result = ()
        assert len(str(error).split()) >= 3
    if target.gives_spans:
        assert all(0 <= found.start <= found.end <= len(text) for found in result)


def test_no_importer_is_left_out():
    modules = {module.name for module in pkgutil.iter_modules(importers.__path__)}
    readers = {name for name in modules if hasattr(import_module(f"reverie.importers.{name}"), "read")}

    assert readers - {"detect", "formats"} == {target.name.split()[0] for target in IMPORTERS}


@pytest.mark.parametrize("target", IMPORTERS, ids=named)
def test_each_sample_reaches_its_importer(target, monkeypatch):
    module, calls = import_module(f"reverie.importers.{target.name.split()[0]}"), []
    name = "read_text" if target.name == "jrnl" else "read"
    read = getattr(module, name)
    monkeypatch.setattr(module, name, lambda *given, **named: calls.append(given) or read(*given, **named))

    found = target.run(target.frame(f"a: Tea with Sam.{NEXT}b: A walk."))

    assert calls
    assert any(isinstance(item, Found) for item in found)


def test_the_growth_benchmark_reports_every_function(capsys):
    results = Results()

    growth.measure(results, 5, [target._replace(shapes=target.shapes[-1:]) for target in TARGETS])

    printed = capsys.readouterr().out
    assert all(f"| {target.name} | 1 |" in printed for target in TARGETS)
    assert len(results.targets) == 1
