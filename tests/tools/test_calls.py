import contextlib
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gui_operator.errors import BadArgumentsError
from gui_operator.keys import KEYS, parse_chord
from gui_operator.tools.calls import parse_call
from gui_operator.tools.catalogue import TOOLS
from gui_operator.tools.schemas import agent_schemas, client_schemas

anything = st.recursive(st.none() | st.booleans() | st.integers() | st.floats() | st.text(), st.lists, max_leaves=5)


@pytest.mark.parametrize(
    ("written", "keys"),
    [
        ("Return", ["enter"]),
        ("control", ["ctrl"]),
        ("Super_L", ["win"]),
        ("page_down", ["pagedown"]),
        ("ArrowLeft", ["left"]),
        ("ctrl+l", ["ctrl", "l"]),
        ("Ctrl + Shift + Esc", ["ctrl", "shift", "esc"]),
        ("Ctrl-L", ["ctrl", "l"]),
        ("ctrl++", ["ctrl", "+"]),
        ("ctrl+-", ["ctrl", "-"]),
        ("ctrl l", ["ctrl", "l"]),
    ],
)
def test_key_names_take_the_usual_aliases(written, keys):
    assert parse_chord(written) == keys


@given(st.sampled_from(sorted(KEYS)))
def test_every_key_survives_being_validated_twice(key):
    first = parse_call("press_keys", {"keys": [f"alt+{key.upper()}"]})
    assert first.chords()[0][-1] == key
    assert parse_call("press_keys", first.arguments()) == first


@pytest.mark.parametrize("keys", ['["ctrl", "l"]', "['ctrl', 'l']", "ctrl+l", "ctrl,l", ["l", "Control"], ["ctrl+l"]])
def test_a_chord_is_read_however_a_client_sends_it(keys):
    assert parse_call("hotkey", {"keys": keys}).keys == ["ctrl", "l"]


@given(st.text(st.characters(codec="utf-8", min_codepoint=32, exclude_characters="\x7f"), min_size=1))
def test_text_is_never_trimmed_or_rewritten(text):
    assert parse_call("type_text", {"text": text}).text == text


def test_a_blank_optional_argument_means_its_default():
    call = parse_call("left_click", {"x": "300", "y": 120, "clicks": "", "interval": None, "restate": ""})
    assert call.arguments() == {"x": 300, "y": 120}


@pytest.mark.parametrize(
    ("tool", "arguments", "problem"),
    [
        ("open_application", {}, "no tool 'open_application'"),
        ("left_click", {"x": "", "y": 1}, "x is empty"),
        ("left_click", {"x": 1}, "y is missing"),
        ("left_click", {"x": True, "y": 1}, "must be a number"),
        ("left_click", {"x": "nan", "y": 1}, "finite"),
        ("left_click", {"x": 1, "y": 1, "clicks": 4}, "clicks"),
        ("left_click", {"x": 1, "y": 1, "button": "right"}, "no argument 'button'"),
        ("type_text", {"text": ""}, "text is empty"),
        ("type_text", {"text": "x" * 100_001}, "100000"),
        ("type_text", {"text": "a\x1bb"}, r"U\+001B"),
        ("type_text", {"text": "a\ud800"}, "text"),
        ("type_text", {"text": 1.5}, "string"),
        ("hotkey", {"keys": ["ctrl", "addressbar"]}, "'addressbar' is not a key"),
        ("hotkey", {"keys": ["enter", "y"]}, "one key"),
        ("press_keys", {"keys": ["enter", "a"]}, "nothing may follow Enter"),
        ("press_keys", {"keys": ["ctrl+a", "delete"]}, "a chord must be alone"),
        ("press_keys", {"keys": ["ctrl", "a"]}, "use hotkey"),
        ("press_keys", {"keys": ["down"] * 21}, "at most 20"),
        ("wait_seconds", {"seconds": 31}, "30"),
    ],
)
def test_a_bad_call_is_refused_with_its_problem(tool, arguments, problem):
    with pytest.raises(BadArgumentsError, match=problem):
        parse_call(tool, arguments)


@given(st.sampled_from(list(TOOLS.values())), st.data())
def test_any_arguments_give_a_storable_call_or_a_refusal(tool, data):
    arguments = data.draw(st.dictionaries(st.sampled_from(list(tool.model_fields)), anything))
    with contextlib.suppress(BadArgumentsError):
        call = parse_call(tool.name, arguments)
        assert parse_call(tool.name, json.loads(json.dumps(call.arguments()))) == call


@pytest.mark.parametrize("schemas", [agent_schemas, client_schemas])
def test_schemas_are_flat_and_typed(schemas):
    assert [schema.name for schema in schemas()] == list(TOOLS)
    for schema in schemas():
        assert not any(word in json.dumps(schema.parameters) for word in ("anyOf", "$ref", "null"))
        assert all("type" in argument for argument in schema.parameters["properties"].values())


def test_an_error_offers_only_arguments_that_the_agent_has():
    with pytest.raises(BadArgumentsError, match=r"Call it as type_text\(text, real_keys=False\)"):
        parse_call("type_text", {})
