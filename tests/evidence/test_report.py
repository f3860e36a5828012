"""What a report says, and which files it may touch. test_report_in_chromium.py has how it behaves."""

import base64
import html
import re
from dataclasses import replace

import pytest

from gui_operator.entries import End, Intent, ModelCall, Note, Step
from gui_operator.errors import EvidenceError, UsageError
from gui_operator.evidence import journal
from gui_operator.evidence.report import write_report
from gui_operator.geometry import Point, Rect, Size, Viewport
from tests.evidence.sample_runs import TASK, SampleRun, eventful_run
from tests.support.needs import need


def texts(run, pattern):
    parts = re.findall(pattern, write_report(run.path).read_text(encoding="utf-8"), re.DOTALL)
    return [" ".join(html.unescape(re.sub("<[^>]*>", " ", part)).split()) for part in parts]


def top(run):
    return texts(run, '<header class="overview.*?</header>')[0]


def cards(run):
    return texts(run, "<article.*?</article>")


def test_the_top_has_the_task_the_last_verdict_its_grounds_and_the_cost(tmp_path):
    text = top(eventful_run(tmp_path))
    assert f"{TASK} done The results are shown. Verified by judge Decided by scripted Rounds 8" in text
    assert "Model calls 4 Tokens 2,500 in, 35 out" in text


def test_a_blocked_run_shows_its_cause_and_suggestion(tmp_path):
    run = SampleRun(tmp_path).end("blocked", "A login is needed.", suggestion="Sign in.")
    assert "blocked A login is needed. Suggestion Sign in." in top(run)


def test_done_without_a_check_says_so(tmp_path):
    assert "Verified by Nothing" in top(SampleRun(tmp_path).end())


def test_the_timeline_tells_each_round_once_and_in_order(tmp_path):
    expected = [
        "1 left_click(x=190, y=170) confirmed model 1.5 s (1,200 in, 30 out) Saw A search box is open.",
        "2 Reply with no call .* Shall I go on.",
        "3 left_click(x=1, y=2) changed, unconfirmed Saw 一个按钮 .* Before pointer Showed briefly After",
        "4 zoom() Zoom",
        "5 drag() mismatch",
        "6 left_click() refused: repeat Result Try another way.",
        "Run ended blocked .* Sign in first.",
        "Resumed",
        '7 left_click() sensitive confirmed Sensitive the button "Delete" Restated Delete the draft',
        "Judge accepted .* No draft shows.",
        "8 finish.* Saw The draft is gone.",
        "Run ended done",
    ]
    for card, pattern in zip(cards(eventful_run(tmp_path)), expected, strict=True):
        assert re.match(re.sub("[()]", r"\\\g<0>", pattern), card)


def test_a_run_killed_during_an_action_shows_that_its_outcome_is_unknown(tmp_path):
    run = SampleRun(tmp_path).add(Intent(number=1, tool="hotkey"), Step(number=1, tool="hotkey"))
    run.add(ModelCall(text="The Pay button."), Intent(number=2, tool="left_click"))
    with (tmp_path / journal.JOURNAL).open("a") as file:
        file.write('{"type": "step", "number": 2, "to')
    assert re.search("unfinished There is no verdict.* last action is unknown.* Rounds 2", top(run))
    first, second = cards(run)
    assert first == "1 hotkey()"
    assert re.match(r"2 left_click\(\) outcome unknown .* Saw The Pay button", second)


def test_a_reply_that_the_run_ended_on_is_not_given_to_a_later_step(tmp_path):
    run = SampleRun(tmp_path).add(ModelCall(text="Earlier.")).end("stopped").step()
    assert ["Earlier." in card for card in cards(run)] == [True, False, False]


def test_a_look_is_shown_unless_a_step_shows_the_same_screenshot(tmp_path):
    run = SampleRun(tmp_path)
    run.step("save_desktop_screenshot", after=run.shot("white"), automatic=True)
    assert cards(run) == ["Look at the screen Screen"]


@pytest.mark.parametrize(
    ("way", "models", "decider"),
    [
        ("replay", [], "A recipe: no model decided"),
        ("replay", ["helper"], "A recipe, then helper"),
        ("agent", ["small", "small", "large"], "small, then large"),
        ("agent", [], "configured"),
        ("mcp", [], "An MCP client"),
    ],
)
def test_who_decided_comes_from_what_happened(tmp_path, way, models, decider):
    run = SampleRun(tmp_path, way=way, task="", settings={"model": "configured"})
    run.add(*(ModelCall(model=name) for name in models), ModelCall(purpose="judge", model="judge"))
    assert re.search(f"No task was given .* Decided by {decider} Rounds", top(run))


def test_the_wait_for_a_resume_is_not_running_time(tmp_path):
    run = SampleRun(tmp_path, time=0).add(
        Step(number=1, tool="drag", time=60), Note(kind="resumed", text="", time=9000)
    )
    assert "Time 1 min 05 s" in top(run.add(End(status="done", summary="", time=9005)))


@pytest.mark.parametrize("time", [-1e300, 1e300, float("nan"), float("inf")])
def test_impossible_numbers_still_give_a_report(tmp_path, time):
    run = SampleRun(tmp_path, time=time)
    shot = replace(run.shot("white"), viewport=Viewport(Rect(0, 0, 0, 0), Size(0, 0)))
    assert "Started unknown" in top(run.step(before=shot, points=(Point(1, 1),) * 3, seconds=time))


def test_long_arguments_can_be_read_whole(tmp_path):
    text = "x" * 5000 + "end"
    assert text in cards(SampleRun(tmp_path).step("paste_text", arguments={"text": text}))[0]


def test_a_single_file_holds_each_image_once(tmp_path):
    run = eventful_run(tmp_path / "run")
    page = write_report(run.path, single_file=tmp_path / "one.html").read_bytes()
    images = [base64.b64encode(file.read_bytes()) for file in run.path.glob("screenshots/*.jpg")]
    assert [page.count(image) for image in images] == [1, 1, 1, 1]


@pytest.mark.parametrize("single", [False, True])
def test_a_journal_cannot_point_at_anything_but_its_own_images(tmp_path, single):
    need()
    private = tmp_path / "private.png"
    private.write_bytes(b"not for the report")
    run = SampleRun(tmp_path / "run")
    (run.path / "screenshots/private.png").symlink_to(private)
    (run.path / "screenshots/private.html").write_text("<p>")
    shot = run.shot("white")
    paths = [str(private), "../private.png", "screenshots/../../private.png", "screenshots/private.png"]
    paths += ["screenshots/private.html", "javascript:private", "https://127.0.0.1/private.png", "//127.0.0.1/private"]
    for path in paths:
        run.step(before=replace(shot, path=path, image=path))
    page = write_report(run.path, single_file=tmp_path / "one.html" if single else None).read_text(encoding="utf-8")
    assert page.count("This image is not in the run folder") == len(paths)
    assert "private" not in page
    assert base64.b64encode(private.read_bytes()).decode() not in page


def test_a_screenshots_folder_that_is_a_link_is_not_followed(tmp_path):
    need()
    run = eventful_run(tmp_path / "run")
    (run.path / "screenshots").rename(tmp_path / "elsewhere")
    (run.path / "screenshots").symlink_to(tmp_path / "elsewhere")
    assert b'base64":' not in write_report(run.path, single_file=tmp_path / "one.html").read_bytes()


def test_a_full_disk_leaves_the_earlier_report_whole(tmp_path, disk_full_at):
    run = eventful_run(tmp_path)
    earlier = write_report(run.path).read_bytes()
    with disk_full_at(len(earlier) // 2), pytest.raises(EvidenceError, match="has space"):
        write_report(run.path)
    assert {file.name: file.read_bytes() for file in tmp_path.glob("report*")} == {"report.html": earlier}


@pytest.mark.parametrize(("name", "sentence"), [("journal.jsonl", "ends in .html"), ("no/one.html", "folder exists")])
def test_a_wrong_single_file_is_refused_and_nothing_is_lost(tmp_path, name, sentence):
    run = SampleRun(tmp_path)
    with pytest.raises(UsageError, match=sentence):
        write_report(tmp_path, single_file=tmp_path / name)
    assert journal.read(tmp_path) == run.folder.entries
