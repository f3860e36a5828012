import html
import json
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote, quote_plus

import keyring
import pytest
from hypothesis import given
from hypothesis import strategies as st
from keyring.errors import KeyringLocked, NoKeyringError
from PIL import Image

from gui_operator.controls import Control
from gui_operator.entries import Step
from gui_operator.errors import UsageError
from gui_operator.geometry import Point, Rect, Size, Viewport
from gui_operator.records import Shot
from gui_operator.runtime.lifecycle import open_run
from gui_operator.secrets.masking import Secrets
from gui_operator.settings.values import Settings
from gui_operator.vision import ocr
from gui_operator.vision.images import blanked, png
from tests.support.command import gui_operator
from tests.support.drawing import Canvas, window
from tests.support.fake_desktop import APP, OTHER, act

VALUE = 'Zebra "7" & 密码/quartz'
SECRETS = Secrets({"PW": VALUE})
TOKEN = "xk4Tq9-marble-Zw27"


def test_the_environment_comes_before_the_keyring(monkeypatch):
    stored = {("gui-operator", "PW"): "stored", ("gui-operator", "PIN"): "4821"}
    monkeypatch.setattr(keyring, "get_password", lambda *key: stored[key])
    monkeypatch.setenv("PW", "from the variable")
    assert Secrets.load(["PW", "PIN"]).fill("{{PW}}/{{PIN}}") == "from the variable/4821"


@pytest.mark.parametrize("error", [None, NoKeyringError, KeyringLocked])
def test_a_secret_without_a_value_is_refused_with_the_fix(monkeypatch, error):
    def get_password(*_):
        if error:
            raise error("no")

    monkeypatch.setattr(keyring, "get_password", get_password)
    monkeypatch.setenv("PW", "")
    with pytest.raises(UsageError, match="environment variable PW"):
        Secrets.load(["PW"])


def test_a_value_given_with_the_name_is_not_repeated():
    with pytest.raises(UsageError) as raised:
        Secrets.load(["PW=hunter2"])
    assert "hunter2" not in str(raised.value)


def test_only_declared_placeholders_are_filled_and_only_once():
    secrets = Secrets({"A": "{{B}}\\1", "B": "two"})
    assert secrets.fill("{{A}} {{B}} {{C}} {{ A }} {{A…}}") == "{{B}}\\1 two {{C}} {{ A }} {{A…}}"
    assert (secrets.used_in("x{{B}}"), secrets.used_in("{{C}}"), bool(Secrets.load([]))) == (True, False, False)


@pytest.mark.parametrize(
    "form",
    [VALUE, VALUE.upper(), quote(VALUE), quote_plus(VALUE).lower(), json.dumps(VALUE)[1:-1], VALUE.replace(" ", "\n")],
)
def test_a_value_is_masked_in_every_form(form):
    assert SECRETS.mask(f"?q={form} - Search") == "?q={{PW}} - Search"


@pytest.mark.parametrize(
    "piece", [TOKEN[:11], TOKEN[-10:], f"{TOKEN[:4]}…", f"...{TOKEN[-3:]}", "xk4Tg9-marb1e-2w27", "xK4Tq9 marbe-Zw2"]
)
def test_a_value_that_was_cut_short_or_misread_is_masked(piece):
    masked = Secrets({"PW": TOKEN}).mask(f"Title: {piece} - Browser")
    assert masked.replace("{{PW…}}", "").strip().replace("…", "").replace("...", "") == "Title:  - Browser"


def test_ordinary_text_and_a_secrets_own_name_are_left_alone():
    assert Secrets({"PW": TOKEN}).mask("A marble table, 27 kg") == "A marble table, 27 kg"
    assert Secrets({"PASSWORD": "password1"}).mask("type {{PASSWORD}}") == "type {{PASSWORD}}"
    assert Secrets({"PW": "Passw0rd-27!"}).mask("Password: Passw0rd-27!") == "Password: {{PW}}"
    assert Secrets({"N": "a"}).mask('a table reads "a"') == '{{N}} table reads "{{N}}"'


@given(st.text(min_size=4, max_size=30).filter(lambda value: len(set(value) - set(" {}Ω…")) > 3), st.text(), st.text())
def test_no_value_survives_masking(value, lead, trail):
    assert value not in Secrets({"Ω": value}).mask(lead + value + trail)


@pytest.mark.parametrize("value", ["0007", "step", "changed", "k3f9", "type"])
def test_a_short_value_does_not_break_the_journal(value):
    viewport = Viewport(Rect(0, 0, 8, 8), Size(8, 8))
    shot = Shot(id="k3f9", path="screenshots/0007.png", image="0007.jpg", viewport=viewport, window=window(value))
    step = Step(number=7, tool="type_text", effect="changed", after=shot, points=(Point(1, 2),))
    step = replace(step, arguments={"screenshot_id": "k3f9", "text": value}, data={"places": [{"text": value}]})
    assert Secrets({"X": value}).mask(step) == replace(
        step,
        after=replace(shot, window=window("{{X}}")),
        arguments={"screenshot_id": "k3f9", "text": "{{X}}"},
        data={"places": [{"text": "{{X}}"}]},
    )


def test_the_field_is_blanked_while_its_window_is_there_and_moves_with_it():
    secrets, canvas, first = Secrets({"PW": TOKEN}), Canvas(), window(area=Rect(0, 0, 300, 200))
    secrets.entered([Rect(20, 20, 100, 20)], first)
    [here] = secrets.areas_to_blank(canvas.observe(window=first))
    [there] = secrets.areas_to_blank(canvas.observe(window=window("Renamed", area=Rect(200, 50, 300, 200))))
    assert here.overlap(Rect(20, 20, 100, 20)) == Rect(20, 20, 100, 20)
    assert there == Rect(here.left + 200, here.top + 50, *here.size)
    other = window(id=2, group=2)
    assert secrets.areas_to_blank(canvas.observe(window=other)) == []
    assert secrets.areas_to_blank(canvas.observe(window=other, windows=(other, first))) == []


def test_a_value_is_blanked_wherever_it_shows_and_other_text_stays():
    canvas = Canvas()
    canvas.text(20, 20, f"Results for {TOKEN} today")
    canvas.text(20, 70, f"{TOKEN[:5]}...", size=12)
    canvas.text(20, 120, f"Wrapped {TOKEN[:13]}")
    canvas.text(20, 140, TOKEN[13:])
    canvas.text(20, 250, f"export PW={TOKEN}", family="DejaVu Sans Mono")
    seen = canvas.observe(host_areas=(Rect(0, 200, 640, 100),))
    left = " ".join(box.text for box in ocr.read(blanked(seen.frame, Secrets({"PW": TOKEN}).areas_to_blank(seen))))
    assert not any(TOKEN[start : start + 3] in left for start in range(len(TOKEN) - 2)), left
    assert all(word in left for word in ("Results", "oday", "Wrapped", "export")), left


def test_a_browsers_field_is_blanked_only_on_its_own_page():
    secrets, canvas, login = Secrets({"PW": TOKEN}), Canvas(), window("Sign in", app="msedge")
    secrets.entered([Rect(20, 20, 100, 20)], login)
    assert secrets.areas_to_blank(canvas.observe(window=window("Inbox", app="msedge"))) == []
    assert secrets.areas_to_blank(canvas.observe(window=login))


def test_a_value_is_masked_where_html_escapes_it():
    assert SECRETS.mask(f"<b>{html.escape(VALUE)}</b>") == "<b>{{PW}}</b>"


@pytest.mark.parametrize(("length", "enough"), [(8, 6), (16, 8), (26, 12)])
def test_a_piece_is_half_of_the_value_within_6_and_12_characters(length, enough):
    value = "qzjxkvbwfypgmucdhrtaen2346"[:length]
    assert Secrets({"PW": value}).mask([value[:enough]]) == ["{{PW…}}"]
    assert Secrets({"PW": value}).mask(value[: enough - 1]) == value[: enough - 1]


def test_a_placeholder_is_filled_in_expectations(fake_run, monkeypatch):
    monkeypatch.setenv("APP", "Notes")
    run = fake_run(secret=["APP"])
    assert run.perform("wait_seconds", {"expect_title": "{{APP}}"}).data == {"met": True}


@pytest.mark.parametrize(
    ("text", "pasted"),
    [("{{PW}}", False), ("{{PW}}\n", True), ("\t{{PW}}", True), ("{{PW}}" + "." * 1000, True)],
    ids=["plain", "newline", "tab", "long"],
)
def test_a_secret_is_typed_if_it_can_be_and_is_never_left_on_the_clipboard(fake, fake_run, monkeypatch, text, pasted):
    monkeypatch.setenv("PW", TOKEN)
    run, held = fake_run(secret=["PW"]), []
    fake.on_input = lambda _: held.append(fake.clipboard.text())
    act(run, "paste_text", {"text": text})
    assert fake.field == text.replace("{{PW}}", TOKEN)
    assert (any(TOKEN in each for each in held), fake.clipboard.text()) == (pasted, "the user's own")


def test_a_missing_secret_stops_a_command_before_it_runs():
    done = gui_operator("call", "save_desktop_screenshot", "--secret", "ABSENT_PW", "--out", "run")
    assert (done.returncode, "ABSENT_PW has no value" in done.stderr, Path("run").exists()) == (2, True, False)


class Killed(BaseException):
    """Nothing handles it, so the journal ends with the intent."""


@pytest.mark.parametrize("bounds_are_told", [True, False])
@pytest.mark.parametrize("cause", [KeyboardInterrupt, Killed])
def test_a_secret_whose_entry_was_cut_short_is_blanked_in_each_later_process(
    fake, tmp_path, monkeypatch, cause, bounds_are_told
):
    def opened():
        settings = Settings(out=tmp_path / "run", secret=["PW"])
        return open_run(settings, way="call", desktop=fake, clock=fake.clock)

    def cut_short(_):
        if len(fake.field) == 4:
            raise cause

    def enter():
        with opened() as run:
            run.look()
            act(run, "type_text", {"text": "{{PW}}"})

    monkeypatch.setenv("PW", TOKEN)
    monkeypatch.setattr(ocr, "read_lines", lambda *_: [])  # Four characters are too few to be recognised.
    fake.on_input = cut_short
    if not bounds_are_told:
        fake.focused_control = lambda: Control(role="textbox")
    with pytest.raises(cause):
        enter()
    for stack in ([OTHER, APP], [APP], [APP]):
        fake.stack = stack
        with opened() as run:
            run.look()
        stored = Image.open(run.path / run.steps[-1].after.path)
        assert stored.crop((20, 20, 68, 50)).getcolors() == [(48 * 30, (0x30, 0x30, 0x30))]
        assert stored.getpixel((470, 370)) == (0xF0, 0xF0, 0xF0)
    assert stored.getpixel(OTHER.area.centre) == (0xF0, 0xF0, 0xF0)


def test_an_interrupted_entry_is_found_in_a_window_that_has_moved(tmp_path):
    before, now = Canvas(), Canvas()
    before.text(20, 20, "Password")
    now.text(220, 70, "Password")
    now.text(220, 120, "xk4T")
    frame, first = before.observe().frame, window(area=Rect(0, 0, 300, 200))
    (tmp_path / "1.png").write_bytes(png(frame))
    shot = Shot(id="a", path="1.png", image="", viewport=Viewport(frame.area, frame.area.size), window=first)
    secrets = Secrets({"PW": TOKEN})
    secrets.recall([Step(number=1, tool="type_text", arguments={"text": "{{PW}}"}, before=shot)], tmp_path)
    seen = now.observe(window=window(area=Rect(200, 50, 300, 200)))
    assert [box.text for box in ocr.read(blanked(seen.frame, secrets.areas_to_blank(seen)))] == ["Password"]
