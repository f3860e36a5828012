from gui_operator.entries import End, Intent, Note, Start, Step
from gui_operator.evidence import history
from gui_operator.records import Tokens
from tests.evidence.sample_runs import eventful_run

START, NOTE = Start(way="agent"), Note(kind="resumed", text="")
CALL = {"number": 1, "tool": "hotkey", "arguments": {"keys": ["enter"]}}
BLOCKED = End(status="blocked", summary="")


def test_an_intent_without_a_step_has_an_unknown_outcome():
    step = history.unfinished([START, Intent(**CALL), BLOCKED, NOTE])
    assert (step.number, step.arguments, step.effect, step.ok) == (1, CALL["arguments"], None, False)


def test_an_intent_with_its_step_is_finished():
    assert history.unfinished([START, Intent(**CALL), Step(**CALL)]) is None


def test_a_verdict_holds_until_the_run_goes_on():
    assert history.verdict([START]) is None
    assert history.verdict([START, BLOCKED, NOTE]) == BLOCKED
    assert history.verdict([START, BLOCKED, NOTE, Step(**CALL)]) is None


def test_rounds_count_calls_and_empty_replies_but_not_automatic_looks_or_the_judge(tmp_path):
    entries = eventful_run(tmp_path).folder.entries
    outcome = history.outcome(entries, entries[-1], tmp_path)
    assert (outcome.rounds, outcome.model_calls, outcome.tokens) == (8, 4, Tokens(2500, 35))
