"""A run folder of format 1, which a scripted model left on a real window. Every release must keep opening it."""

import os
import shutil
from pathlib import Path

import pytest

from gui_operator.evidence import history, journal
from gui_operator.evidence.report import write_report
from gui_operator.recipes.loading import RecipeFile, parse_recipe
from tests.support.command import gui_operator

SAMPLE = Path(__file__).parents[1] / "samples" / "run-format-1"


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(SAMPLE, tmp_path / "run")


def test_its_journal_reads_and_its_report_is_written(folder):
    entries = journal.read(folder)

    assert (entries[0].task, history.verdict(entries).status) == ("Apply the customer 张三.", "done")
    assert "张三" in write_report(folder).read_text("utf-8")


def test_its_recipe_is_the_same_in_a_file_and_through_a_pipe_with_a_code_page(folder, tmp_path):
    command = ("recipe", folder, "--param", "customer=张三")
    piped = gui_operator(*command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}).stdout
    assert gui_operator(*command, "--output", tmp_path / "r.yaml").returncode == 0

    assert piped.isascii()
    assert "customer: 张三" in (tmp_path / "r.yaml").read_text("utf-8")
    recipe = RecipeFile.read(tmp_path / "r.yaml").filled({"customer": "Olga"})
    assert recipe == parse_recipe(piped, "piped", {"customer": "Olga"})
    assert [step.tool for step in recipe.steps] == ["left_click", "paste_text", "left_click"]
    assert (recipe.steps[1].entered, recipe.steps[1].after.text, recipe.done.text) == ("Olga", "Olga", "Applied")


def test_an_existing_file_is_not_overwritten(folder, tmp_path):
    (tmp_path / "r.yaml").write_text("edited")
    done = gui_operator("recipe", folder, "--output", tmp_path / "r.yaml")

    assert (done.returncode, (tmp_path / "r.yaml").read_text()) == (2, "edited")
