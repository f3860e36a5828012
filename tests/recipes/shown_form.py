"""A drawn form, and a demonstration on it that a test writes action by action."""

from dataclasses import replace

from gui_operator.controls import Control
from gui_operator.geometry import Point, Rect, Viewport
from gui_operator.recipes.composing import compose
from gui_operator.recipes.demonstration import Demonstration, ShownAction, Snapshot
from gui_operator.recipes.loading import parse_recipe
from gui_operator.recipes.writing import to_yaml
from gui_operator.records import Shot
from tests.support.drawing import Canvas, window

SCREEN = Rect(0, 0, 640, 480)
_FIELDS = ("textbox", "combobox", "spinbutton")


def control(role, name, row, *, left=150, width=200, value=None, states=(), within=("New order",), key=None):
    value = "" if value is None and role in _FIELDS else value
    states = frozenset({*states, "editable"} if role in _FIELDS else states)
    area = Rect(left, 20 + 40 * row, width, 28)
    return Control(role=role, name=name, value=value, states=states, area=area, within=within, id=key or name)


def button(name, row, **more):
    return control("button", name, row, **{"width": 90, **more})


def text(name, row=11, **more):
    return control("text", name, row, **{"within": (), **more})


class ShownForm:
    """Without `tree`, the controls are drawn and nothing is told of them. Without `listings`, only targets are told."""

    def __init__(self, folder, *controls, tree=True, listings=True):
        self._folder, self._tree, self._listings = folder, tree, tree and listings
        self.controls = {each.id: each for each in controls}
        self.window = window("Orders", area=SCREEN)
        self._focus, self._actions, self._count = None, [], 0
        self._now = self._snapshot()

    def click(self, key, **changes):
        target = self.controls[key]
        self._focus = key if target.role in _FIELDS else self._focus
        self.act("left_click", {}, target, (target.area.centre,), **changes)

    def click_at(self, x, y, **changes):
        self.act("left_click", {}, None, (Point(x, y),), **changes)

    def type(self, typed, value=None, **changes):
        values = {self._focus: self.controls[self._focus].value + typed if value is None else value}
        self.act("type_text", {"text": typed}, self.controls[self._focus], values=values, **changes)

    def press(self, *keys, **changes):
        self.act("press_keys", {"keys": list(keys)}, self.controls.get(self._focus), **changes)

    def fill(self, key, value):
        self.click(key)
        self.type(value)

    def act(self, tool, arguments, target, points=(), *, briefly=(), **changes):
        before = self._now
        self._change(**changes)
        glimpses = (self._snapshot(*briefly),) if briefly else ()
        self._now = self._snapshot()
        told = {
            "target": target,
            "target_after": target and self.controls.get(target.id),
            "focused_after": self.controls.get(self._focus),
        }
        fields = {"before": before, "after": self._now, "glimpses": glimpses, **(told if self._tree else {})}
        self._actions.append(ShownAction(tool=tool, arguments=arguments, points=points, **fields))

    def miss(self, key):
        """The listing after the last action lacks this control."""
        last = self._actions.pop()
        listed = tuple(each for each in last.after.controls if each.id != key)
        self._actions.append(replace(last, after=replace(last.after, controls=listed)))

    def composed(self, first_row=None, **params):
        shown = Demonstration(folder=self._folder, actions=tuple(self._actions), secrets=("PIN",))
        return compose(shown, params=params, first_row=first_row)

    def replayed(self, first_row, row):
        """The steps as a replay of that row loads them."""
        return parse_recipe(to_yaml(self.composed(first_row).recipe), "r.yaml", row).steps

    def _change(self, *, shows=(), hides=(), only=None, values=None, flips=(), focus=None):
        if only is not None:
            self.controls = {each.id: each for each in only}
        self.controls |= {each.id: each for each in shows}
        for key in hides:
            del self.controls[key]
        for key, value in (values or {}).items():
            self.controls[key] = replace(self.controls[key], value=value)
        for key, state in flips:
            self.controls[key] = replace(self.controls[key], states=self.controls[key].states ^ {state})
        self._focus = focus or self._focus

    def _snapshot(self, *more):
        controls, canvas = (*self.controls.values(), *more), Canvas(*SCREEN.size)
        for each in controls:
            _draw(canvas, each)
        self._count += 1
        path = f"{self._count}.png"
        canvas.image.save(self._folder / path, compress_level=1)
        shot = Shot(id=None, path=path, image=path, viewport=Viewport(SCREEN, SCREEN.size), window=self.window)
        return Snapshot(shot, tuple(each for each in controls if each.role != "cell") if self._listings else ())


def _draw(canvas, each):
    area, middle = each.area, each.area.centre.y
    if each.role in _FIELDS:
        canvas.text(area.left - 130, middle, each.name, size=16)
        canvas.box(area, fill="white")
        canvas.text(area.left + 8, middle, each.value or "", size=16)
    elif each.role in ("checkbox", "radio", "switch"):
        canvas.box(Rect(area.left, middle - 7, 14, 14), fill="#3060c0" if "checked" in each.states else "white")
        canvas.text(area.left + 34, middle, each.name, size=16)
    elif each.role == "text":
        canvas.text(area.left, middle, each.name, size=16)
    else:
        canvas.button(area, each.name, size=16)
