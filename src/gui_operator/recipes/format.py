"""What a recipe holds. Later releases must read formats 1 and 2, so add keys with defaults and rename none."""

from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from gui_operator.controls import Role, role_named
from gui_operator.errors import BadArgumentsError
from gui_operator.records import Direction, WindowKind
from gui_operator.tools.base import KeyList
from gui_operator.tools.calls import parse_call

FORMAT = 2
FORMATS = (1, 2)
DEFAULT_TIMEOUT = 20  # Seconds: enough for an application to start on a busy machine.
LONGEST_TIMEOUT = 3600
POINTER_TOOLS = ("left_click", "right_click", "middle_click", "move_mouse", "drag", "scroll")
TEXT_TOOLS = ("type_text", "paste_text")
KEY_TOOLS = ("press_keys", "hotkey")
TOOLS = (*POINTER_TOOLS, *TEXT_TOOLS, *KEY_TOOLS)
FIELD_ACTIONS = ("fill", "choose", "set")
"""Each brings a field to `value`, with as many tool calls as that takes."""
ACTIONS = (*TOOLS, *FIELD_ACTIONS, "read")
FOUND_CLICKS = ("click_text", "click_control")
"""A recipe holds these as a `left_click` on an anchor."""
OPTIONS = ("clicks", "direction", "amount", "interval", "modifiers", "repeat", "real_keys", "restate", "repeat_reason")
"""Arguments that go to the tool as they are."""
POSITIONS = (("x", "y"), ("to_x", "to_y"))
_ON = ("yes", "y", "true", "on", "1", "x", "checked", "✓", "✔", "√", "是", "对", "有", "开", "开启", "真")
_OFF = ("no", "n", "false", "off", "0", "", "unchecked", "否", "不", "不是", "无", "关", "关闭", "假")


def state_named(word: str) -> bool | None:
    """Whether a word such as yes or 否 means on; None if it means neither. An empty cell means off."""
    plain = word.strip().casefold()
    return True if plain in _ON else False if plain in _OFF else None


def _not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError("it is empty")
    return text


_Phrase = Annotated[str, Field(max_length=1000), AfterValidator(_not_blank)]
_Pixels = Annotated[int, Field(ge=-10_000, le=10_000)]


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    def stated(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True)


class Condition(_Part):
    """What the screen must show. Every part that is stated must hold."""

    app: _Phrase | None = None
    window: WindowKind | None = None
    title: _Phrase | None = None
    text: _Phrase | None = None


class After(Condition):
    changed: bool = False
    cleared: bool = False
    """Whether the form closes or lets go of what was entered. One that keeps it has not accepted it."""


class Anchor(_Part):
    """A place on screen. `role` and `name` find its control; `text` or `image` serves where there is no tree."""

    role: Annotated[Role, BeforeValidator(role_named)] | None = None
    name: _Phrase | None = None
    """The control's own name, or else the label beside it. A spreadsheet's cell is named by its address."""
    within: _Phrase | None = None
    """The name of the dialog, group or list that holds it."""
    text: _Phrase | None = None
    image: _Phrase | None = None
    row: _Phrase | None = None
    """Text on the same row, which tells one of several look-alikes from the others."""
    offset: tuple[_Pixels, _Pixels] = (0, 0)
    """From the middle of `text` or `image`."""
    text_width: Annotated[int, Field(ge=1, le=10_000)] | None = None
    """How wide `text` was when `offset` was measured, so that the offset can follow a zoom."""
    anywhere: bool = False
    """Whether to search outside the active window too."""

    @model_validator(mode="after")
    def _has_one_anchor(self) -> Self:
        if (self.text and self.image) or not (self.text or self.image or self.name):
            raise ValueError("give it a name, or either text or image, such as {text: Save}")
        return self


class RecipeStep(_Part):
    left_click: Anchor | None = None
    right_click: Anchor | None = None
    middle_click: Anchor | None = None
    move_mouse: Anchor | None = None
    drag: Anchor | None = None
    scroll: Anchor | None = None
    type_text: str | None = None
    paste_text: str | None = None
    press_keys: KeyList | None = None
    hotkey: KeyList | None = None
    fill: Anchor | None = None
    choose: Anchor | None = None
    set: Anchor | None = None
    read: Anchor | None = None
    value: str | None = Field(None, max_length=20_000)
    written_as: _Phrase | None = None
    """How the form writes the value or the text, if it is a date or a number."""
    into: _Phrase | None = None
    to: Anchor | None = None
    clicks: int | None = None
    direction: Direction | None = None
    amount: int | None = None
    interval: float | None = None
    modifiers: KeyList | None = None
    repeat: int | None = None
    real_keys: bool | None = None
    restate: str | None = None
    repeat_reason: str | None = None
    skip_if_empty: bool = False
    optional: bool = False
    """Whether the step is left out if its target or its `before` does not come."""
    commit: bool = False
    """Whether the step saves or sends, so that it must never happen twice."""
    before: Condition = Condition()
    after: After = After(changed=True)
    timeout: int = Field(DEFAULT_TIMEOUT, ge=0, le=LONGEST_TIMEOUT)

    @model_validator(mode="after")
    def _is_one_valid_call(self) -> Self:
        """The tool's own checks run now, so that a mistake in the last step stops the first."""
        if len(named := [tool for tool in ACTIONS if getattr(self, tool) is not None]) != 1:
            found = f"it has {' and '.join(named)}; start each with a dash" if named else f"use {', '.join(ACTIONS)}"
            raise ValueError(f"a step needs exactly one action: {found}")
        if (self.drag is None) != (self.to is None):
            raise ValueError("a drag needs `to`, and no other action takes it")
        if (self.read is None) != (self.into is None):
            raise ValueError("`read` needs `into`, the name of its result, and no other action takes it")
        if self.commit and (self.optional or self.tool not in TOOLS):
            raise ValueError("`commit` belongs on a click or a key that is not optional")
        if not self.is_skipped:
            self._check_call() if self.tool in TOOLS else self._check_field_action()
        return self

    def _check_field_action(self) -> None:
        if extra := [name for name in OPTIONS if name != "restate" and getattr(self, name) is not None]:
            raise ValueError(f"`{self.tool}` takes no `{extra[0]}`")
        if self.read and self.value is not None:
            raise ValueError("`read` takes no `value`")
        if self.value is None and (self.fill or self.choose):
            raise ValueError(f"`{self.tool}` needs a `value`")

    def _check_call(self) -> None:
        if self.value is not None:
            raise ValueError(f"only {', '.join(FIELD_ACTIONS)} take a `value`")
        anywhere = {name: 0 for names in POSITIONS[: len(self.targets)] for name in names}
        try:
            parse_call(self.tool, self.arguments | anywhere)
        except BadArgumentsError as error:
            raise ValueError(str(error).partition(". Call it as")[0]) from None

    @property
    def tool(self) -> str:
        """The step's action."""
        return next(tool for tool in ACTIONS if getattr(self, tool) is not None)

    @property
    def is_skipped(self) -> bool:
        return self.skip_if_empty and "" in (self.value, self.entered)

    @property
    def targets(self) -> list[Anchor]:
        return [target for name in (*POINTER_TOOLS, *FIELD_ACTIONS, "read", "to") if (target := getattr(self, name))]

    @property
    def entered(self) -> str | None:
        """The text that the step types or pastes."""
        return self.paste_text if self.type_text is None else self.type_text

    @property
    def arguments(self) -> dict[str, Any]:
        """The tool's arguments, without its positions."""
        given = {"text": self.entered, "keys": self.hotkey or self.press_keys}
        given |= {name: getattr(self, name) for name in OPTIONS}
        return {name: value for name, value in given.items() if value is not None}


class Recipe(_Part):
    """With its parameters filled in; or a template, whose texts still hold `${name}`, on its way to a file."""

    format: int
    task: str = Field("", max_length=20_000)
    params: dict[str, str] = Field(default_factory=dict)
    secrets: tuple[str, ...] = ()
    """Names that the person must grant with `--secret`. Listing one grants nothing."""
    steps: list[RecipeStep] = Field(min_length=1)
    recovery: list[RecipeStep] = Field(default_factory=list)
    """What puts the form back after a row that was rejected, blocked or killed."""
    done: Condition = Condition()
    images: dict[str, str] = Field(default_factory=dict)
    """PNG patches in base64, by name."""
