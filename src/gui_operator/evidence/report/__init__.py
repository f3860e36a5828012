"""`report.html`: a run's journal as one page that a person can check in a minute."""

from gui_operator.evidence.report.writing import REPORT, write_report

__all__ = ["REPORT", "write_report"]
