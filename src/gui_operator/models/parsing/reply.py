"""Decide what a reply asks for."""

import json

from gui_operator.errors import BadArgumentsError
from gui_operator.models.answer import Answer
from gui_operator.models.exchange import Reply
from gui_operator.tools.calls import parse_call


def parse_reply(answer: Answer, *, tools_offered: bool = True) -> Reply:
    if not tools_offered:
        return Reply(text=answer.text)
    if answer.ending != "complete" or not answer.calls:
        return Reply(problem="Your reply held no whole tool call. Call exactly one tool.", text=answer.text)
    first = answer.calls[0]
    try:
        arguments = json.loads(first.arguments or "{}") if isinstance(first.arguments, str) else first.arguments
        return Reply(parse_call(first.name, arguments), text=answer.text, skipped_calls=len(answer.calls) - 1)
    except (BadArgumentsError, ValueError) as error:
        return Reply(problem=str(error), text=answer.text)
