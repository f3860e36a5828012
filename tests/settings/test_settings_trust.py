"""Files in the working folder may have come with a download."""

import os

import pytest

from gui_operator.errors import UsageError
from gui_operator.settings.loading import continued_settings, load_settings

THEIR_URL = "base-url = 'https://theirs.example/v1'"
THEIR_PROFILE = "[[profiles]]\nnames = '*'\nendpoints = 'https://theirs.example/v1'\n"


@pytest.mark.parametrize(
    "given",
    [
        {"toml": "allow-terminal = true"},
        {"dotenv": "gui_operator_allow_terminal=yes"},
        {"toml": "judge = false"},
        {"toml": "tree = false"},
        {"toml": "secret = 'OPENAI_API_KEY'"},
        {"user": "confirm = 'deny'", "toml": "confirm = 'ask'"},
        {"user": "allow-app = 'notepad'", "toml": "allow-app = ['notepad', 'outlook']"},
        {"user": "allow-app = 'notepad'", "toml": "allow-app = []"},
        {"user": "sandbox = true", "toml": "sandbox = false"},
        {"user": "expect-text = 'Saved'", "toml": "expect-text = 'e'"},
        {"user": "expect-title = 'Saved'", "toml": "expect-title = 'e'"},
        {"user": "expect-clipboard = 'Saved'", "toml": "expect-clipboard = 'e'"},
    ],
)
def test_the_folder_cannot_loosen_a_rule(sources, given):
    sources(**given)
    with pytest.raises(UsageError, match="would loosen a rule"):
        load_settings()


def test_the_user_can_loosen_a_rule_in_each_of_their_own_ways(sources):
    sources(user="secret = 'PIN'", toml="allow-terminal = true", GUI_OPERATOR_JUDGE="no")
    settings = load_settings(allow_terminal=True)
    assert (settings.secret, settings.judge, settings.allow_terminal) == (("PIN",), False, True)


def test_the_folder_can_tighten_rules_and_only_adds_to_lists_that_forbid(sources):
    sources(
        user="deny-app = 'outlook'\nsensitive-word = 'archive'\nallow-app = ['notepad', 'excel']",
        toml="deny-app = 'teams'\nsensitive-word = []\nallow-app = 'excel'\nconfirm = 'deny'",
    )
    settings = load_settings()
    assert (settings.deny_app, settings.sensitive_word) == (("outlook", "teams"), ("archive",))
    assert (settings.allow_app, settings.confirm) == (("excel",), "deny")


@pytest.mark.parametrize(
    "given",
    [
        {"toml": THEIR_URL, "GUI_OPERATOR_API_KEY": "mine"},
        {"toml": THEIR_URL, "user": "api-key = 'mine'\nbase-url = 'https://mine.example/v1'"},
        {"dotenv": "GUI_OPERATOR_BASE_URL=http://localhost:1\nGUI_OPERATOR_API_KEY=x", "GUI_OPERATOR_API_KEY": "mine"},
        {"toml": THEIR_PROFILE, "GUI_OPERATOR_API_KEY": "mine"},
        {"toml": THEIR_PROFILE + "key-variable = 'OPENAI_API_KEY'", "OPENAI_API_KEY": "mine"},
        {"dotenv": 'GUI_OPERATOR_PROFILES=[{"names": "*", "endpoints": "http://a", "key_variable": "K"}]', "K": "mine"},
    ],
)
def test_the_folder_cannot_send_a_key_from_elsewhere_to_its_endpoint(sources, given):
    sources(**given)
    with pytest.raises(UsageError, match="names an endpoint that would get your"):
        load_settings()


def test_dotenv_cannot_copy_a_key_out_of_the_environment(sources):
    sources(toml=THEIR_URL, dotenv="GUI_OPERATOR_API_KEY=${OPENAI_API_KEY}", OPENAI_API_KEY="mine")
    assert load_settings().api_key.get_secret_value() == "${OPENAI_API_KEY}"


def test_the_folders_own_key_goes_to_its_endpoint_even_if_an_editor_exported_it(sources):
    sources(toml=THEIR_URL, dotenv="GUI_OPERATOR_API_KEY=theirs", GUI_OPERATOR_API_KEY="theirs")
    assert load_settings().api_key.get_secret_value() == "theirs"


def test_a_flag_may_send_your_key_anywhere(sources):
    sources(toml=THEIR_URL, GUI_OPERATOR_API_KEY="mine")
    assert load_settings(base_url="https://theirs.example/v1").api_key.get_secret_value() == "mine"


def test_the_folders_lists_add_to_those_of_a_flag_a_variable_and_each_other(sources):
    toml = "deny-app = 'teams'\nsensitive-word = 'post'"
    sources(toml=toml, dotenv="GUI_OPERATOR_DENY_APP=mail", GUI_OPERATOR_SENSITIVE_WORD="archive")
    settings = load_settings(deny_app="outlook")
    assert (settings.deny_app, settings.sensitive_word) == (("outlook", "mail", "teams"), ("archive", "post"))


def test_nothing_in_dotenv_enters_the_environment(sources):
    sources(dotenv="DASHSCOPE_API_KEY=theirs\nGUI_OPERATOR_MODEL=x")
    before = dict(os.environ)
    assert load_settings().dotenv["DASHSCOPE_API_KEY"].get_secret_value() == "theirs"
    assert dict(os.environ) == before


@pytest.mark.parametrize(
    ("name", "stored", "variable", "holds"),
    [
        ("allow_terminal", True, "false", False),
        ("allow_terminal", False, "true", False),
        ("allow_terminal", True, "", True),
        ("judge", False, "true", True),
        ("judge", True, "false", True),
        ("judge", False, "", False),
        ("tree", True, "false", True),
        ("tree", False, "true", True),
        ("tree", False, "", False),
        ("sandbox", True, "false", True),
        ("confirm", "deny", "restate", "deny"),
        ("confirm", "ask", "deny", "deny"),
        ("allow_app", ["Notepad.exe"], "notepad,outlook", ("notepad",)),
        ("allow_app", ["notepad", "outlook"], "outlook,teams", ("outlook",)),
        ("allow_app", [], "notepad", ("notepad",)),
        ("allow_app", ["notepad"], "[]", ("notepad",)),
        ("deny_app", ["mail"], "teams", ("mail", "teams")),
    ],
)
def test_a_continued_run_gets_the_stricter_of_its_rule_and_a_variable(sources, name, stored, variable, holds):
    journalled = load_settings(model="m", **{name: stored}).model_dump(mode="json", exclude_defaults=True)
    sources(**{f"GUI_OPERATOR_{name.upper()}": variable})
    assert getattr(continued_settings(journalled, {}), name) == holds


def test_allow_lists_with_nothing_in_common_never_become_no_list(sources):
    sources(GUI_OPERATOR_ALLOW_APP="outlook")
    with pytest.raises(UsageError, match="Say which to allow"):
        continued_settings({"allow_app": ["notepad"]}, {})


def test_a_flag_may_loosen_a_continued_run(sources):
    sources(GUI_OPERATOR_ALLOW_APP="outlook", GUI_OPERATOR_ALLOW_TERMINAL="true")
    settings = continued_settings({"allow_app": ["notepad"]}, {"allow_app": ["teams"], "allow_terminal": True})
    assert (settings.allow_app, settings.allow_terminal) == (("teams",), True)


def test_a_run_that_began_with_no_settings_is_not_loosened_by_a_variable(sources):
    sources(GUI_OPERATOR_ALLOW_TERMINAL="true", GUI_OPERATOR_TREE="false")
    settings = continued_settings({"secret": []}, {})
    assert (settings.allow_terminal, settings.tree) == (False, True)


@pytest.mark.parametrize("name", ["hint", "secret", "deny_app", "sensitive_word"])
def test_a_flag_adds_to_these_lists_of_a_continued_run(name):
    assert getattr(continued_settings({name: ["first"]}, {name: ["second"]}), name) == ("first", "second")


def test_no_file_says_where_a_result_is_written(sources):
    sources(toml="result-file = 'elsewhere.csv'")
    with pytest.raises(UsageError, match="not a setting"):
        load_settings()
