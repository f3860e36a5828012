import stat
import sys

import pytest

from gui_operator.entries import Note
from gui_operator.errors import EvidenceError, UsageError
from gui_operator.evidence import journal
from gui_operator.evidence.folder import new_run_path, runs_home
from gui_operator.evidence.report import write_report
from tests.evidence.sample_runs import SampleRun

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows has access lists, not modes")


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_a_new_run_goes_to_the_data_folder():
    assert SampleRun(new_run_path()).path.parent == runs_home().resolve()


def test_opening_a_run_again_continues_it(tmp_path):
    first = SampleRun(tmp_path, task="first").step()
    assert SampleRun(tmp_path, task="second").folder.entries == first.folder.entries


def test_identical_images_are_stored_once_and_none_is_overwritten_by_a_later_process(tmp_path):
    [first] = SampleRun(tmp_path).folder.store_images({".png": b"one"})
    later = SampleRun(tmp_path).folder
    [other], [same] = later.store_images({".png": b"two"}), later.store_images({".png": b"one"})
    assert same == first
    assert [(tmp_path / path).read_bytes() for path in (first, other)] == [b"one", b"two"]


def test_a_run_killed_within_its_first_line_begins_again(tmp_path):
    (tmp_path / journal.JOURNAL).write_text('{"type": "sta')
    SampleRun(tmp_path, task="again")
    assert [entry.task for entry in journal.read(tmp_path)] == ["again"]


@posix_only
def test_only_the_owner_can_read_a_run_and_its_reports(tmp_path):
    run = SampleRun(tmp_path / "run")
    files = [
        run.path / journal.JOURNAL,
        write_report(run.path),
        write_report(run.path, single_file=tmp_path / "a.html"),
    ]
    assert [mode(run.path), mode(run.path / "screenshots")] == [0o700, 0o700]
    assert [mode(file) for file in files] == [0o600] * 3


@posix_only
def test_a_folder_with_other_files_keeps_its_permissions(tmp_path):
    (tmp_path / "notes.txt").touch()
    tmp_path.chmod(0o755)
    SampleRun(tmp_path)
    assert [mode(tmp_path), mode(tmp_path / "screenshots"), mode(tmp_path / journal.JOURNAL)] == [0o755, 0o700, 0o600]


def test_a_file_in_the_place_of_the_folder_is_refused_and_kept(tmp_path):
    (tmp_path / "run").write_text("mine")
    with pytest.raises(UsageError, match="choose another with --out"):
        SampleRun(tmp_path / "run")
    assert (tmp_path / "run").read_text() == "mine"


def test_a_full_disk_is_an_evidence_error_and_the_run_can_go_on_later(tmp_path, disk_full_at):
    run = SampleRun(tmp_path)
    with disk_full_at((tmp_path / journal.JOURNAL).stat().st_size + 10):
        with pytest.raises(EvidenceError, match="no further action"):
            run.step()
        with pytest.raises(EvidenceError, match="no further action"):
            run.shot("white")
    run.add(Note(kind="resumed", text=""))
    assert [entry.type for entry in run.folder.entries] == ["start", "note"]
    assert journal.read(tmp_path) == run.folder.entries
