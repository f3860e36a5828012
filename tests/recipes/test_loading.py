import codecs
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gui_operator.errors import UsageError
from gui_operator.recipes import patches
from gui_operator.recipes.format import After, Anchor, Recipe, RecipeStep
from gui_operator.recipes.loading import RecipeFile, parse_recipe
from gui_operator.recipes.parameters import parse_pairs
from gui_operator.recipes.references import with_references
from gui_operator.recipes.writing import to_yaml

SAMPLE = Path(__file__).parents[1] / "samples" / "recipe-format-1.yaml"
HEAD = "format: 1\nsteps:\n- press_keys: [win]\n"
BLANK = patches.encode(np.zeros((20, 20, 3), np.uint8))
HUGE = patches.encode(np.zeros((300, 20, 3), np.uint8))


def parse(text, **values):
    return parse_recipe(text, "r.yaml", values)


@pytest.mark.parametrize("text", ["0000", "no", "1.50", "null", "~", "12:30", "2026-01-02", "1e3", "0x1F", "$5", "$$"])
def test_a_value_is_the_text_that_was_written(text):
    assert parse(f"{HEAD}- type_text: {text}").steps[1].type_text == text


@pytest.mark.parametrize(
    ("rest", "line", "cause"),
    [
        ("- left_clik: {text: A}", 4, "write 'left_click'"),
        ("- left_click: {txt: A}", 4, "write 'text'"),
        ("- left_click: {x: 1, y: 2}", 4, "no key 'x'"),
        ("- left_click: Save", 4, "such as {text: Save}"),
        ("- left_click: {row: A}", 4, "either text or image"),
        ("- left_click: {image: gone}", 4, "no image 'gone'"),
        ("- left_click: {text: A, offset: [1]}", 4, "offset"),
        ("- left_click: {text: A}\n  clicks: 9", 4, "clicks"),
        ("- left_click: {text: A}\n  amount: 2", 4, "no argument 'amount'"),
        ("- drag: {text: A}", 4, "needs `to`"),
        ("- scroll: {text: A}", 4, "direction is missing"),
        ("- hotkey: [ctrl, banana]", 4, "banana"),
        ("- press_keys: [enter, a]", 4, "nothing may follow Enter"),
        ("- type_text:", 4, "empty"),
        ("- type_text: {{PASSWORD}}", 4, "single quotes"),
        ("- type_text: [a]", 4, "single quotes"),
        ("- type_text: !important", 4, "single quotes"),
        ("- type_text: a: b", 4, "not valid YAML"),
        ("- type_text: 'open\n- type_text: b", 4, "not valid YAML"),
        ('- type_text: "C:\\Users"', 4, "single quotes"),
        ('- type_text: "C:\\bin"', 4, "control character"),
        ("- type_text: \x1b", 4, "control character"),
        ("\t- type_text: a", 4, "indent with spaces"),
        ("  timeout：5\n  after: {}", 4, "full-width"),
        ("- type_text: ${qery}", 4, "${qery} is not under params"),
        ("  type_text: a", 3, "exactly one action"),
        ("  press_keys: [a]", 4, "given twice"),
        ("  after: {title: ''}", 4, "empty"),
        ("  before: {changed: true}", 4, "no key 'changed'"),
        ("  timeout: .inf", 4, "timeout"),
        ("allow_terminal: true", 4, "no key 'allow_terminal'"),
        ("params:\n  query:", 5, "--param query=VALUE"),
        ("a: &a [x, x]\nb: [*a, *a]", 4, "no use in a recipe"),
        ("a: " + "[" * 5000, 4, "nested"),
        ("---\nformat: 1", 4, "second document"),
        ("images:\n  a: bm90IGEgUE5H", 5, "not a whole PNG"),
        (f"images:\n  a: {BLANK}", 5, "blank"),
        (f"images:\n  a: {HUGE}", 5, "over 256 pixels"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_mistake_is_refused_with_its_line_and_cause(rest, line, cause):
    with pytest.raises(UsageError, match=f"^r.yaml, line {line}: ") as refusal:
        parse(HEAD + rest)
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "starts with"),
        ("- a", "starts with"),
        ("format: 3\nnew: 1", "upgrade"),
        ("format: 1", "steps: it is missing"),
    ],
)
def test_what_is_no_recipe_of_a_known_format_is_refused(text, cause):
    with pytest.raises(UsageError, match=cause):
        parse(text)


@given(st.data())
def test_no_damage_to_a_recipe_gives_anything_but_a_recipe_or_a_sentence(data):
    text = SAMPLE.read_text("utf-8")
    start = data.draw(st.integers(0, len(text)))
    damage = data.draw(st.text("-:[]{},'\"\\U$#&*!|>? \n\tax0", max_size=4))
    try:
        parsed = parse(text[:start] + damage + text[start + data.draw(st.integers(0, 30)) :])
    except UsageError as error:
        parsed = str(error)
    assert isinstance(parsed, Recipe) or parsed.startswith("r.yaml")


def test_a_file_as_powershell_writes_it_reads_the_same_and_a_huge_one_is_refused(tmp_path):
    path = tmp_path / "r.yaml"
    path.write_bytes(codecs.BOM_UTF16_LE + SAMPLE.read_text("utf-8").replace("\n", "\r\n").encode("utf-16-le"))
    assert RecipeFile.read(path).filled({}) == RecipeFile.read(SAMPLE).filled({})

    path.write_text(HEAD + "#" * 2_000_000)
    with pytest.raises(UsageError, match="limit"):
        RecipeFile.read(path).filled({})


def recipe_of(*steps, **fields):
    return Recipe(format=1, steps=list(steps), **fields)


TEXTS = st.text(st.characters(exclude_categories=["Cc", "Cs"]) | st.sampled_from("\n\t${} '\"#:-\x85"), min_size=1)


@given(TEXTS.filter(str.strip), st.booleans())
def test_any_text_survives_writing_and_reading(text, ascii_only):
    step = RecipeStep(paste_text=text, after=After(text=text))
    recipe = recipe_of(step, RecipeStep(left_click=Anchor(text=text, offset=(0, -3)), after=After()), task=text)
    written = to_yaml(Recipe(**with_references(recipe.stated(), {}, {})), ascii_only=ascii_only)

    assert parse(written) == recipe
    assert written.isascii() or not ascii_only


def test_a_parameter_that_would_do_nothing_is_refused():
    with pytest.raises(UsageError, match=r"no parameter 'iten'\. It has: item"):
        RecipeFile.read(SAMPLE).filled({"iten": "x"})


@pytest.mark.parametrize("pairs", [["query"], ["=x"], ["a{b}=c"], ["a=1", "a=2"]])
def test_a_malformed_param_flag_is_refused(pairs):
    with pytest.raises(UsageError, match="--param"):
        parse_pairs(pairs)
