"""A recipe's steps as lines for the person who has just recorded it."""

from gui_operator.recipes.format import Anchor, Recipe, RecipeStep

_VERBS = {"left_click": "click", "move_mouse": "point at", "type_text": "type", "paste_text": "paste"}
_VERBS |= {"press_keys": "press", "hotkey": "press", "right_click": "right-click", "middle_click": "middle-click"}
_CLICKS = {2: "double-click", 3: "triple-click"}


def step_lines(recipe: Recipe) -> list[str]:
    return [f"{number:3}. {_described(step)}" for number, step in enumerate(recipe.steps, 1)]


def _described(step: RecipeStep) -> str:
    verb, subject = step.tool, getattr(step, step.tool)
    words = [_CLICKS.get(step.clicks or 1) or _VERBS.get(verb, verb)]
    if isinstance(subject, Anchor):
        words += [f"{step.direction} over"] * bool(step.direction) + [_place(subject)]
    else:
        words.append(repr(subject) if isinstance(subject, str) else ("+" if step.hotkey else ", ").join(subject))
    words += [f"to {_place(step.to)}"] if step.to else []
    words += [f"= {step.value}"] if step.value is not None else []
    words += [f"into {step.into}"] if step.into else []
    words += [f"{step.repeat} times"] if step.repeat else []
    return " ".join([*words, *["(if it shows)"] * step.optional, *["(this commits the row)"] * step.commit])


def _place(anchor: Anchor) -> str:
    label = anchor.name or anchor.text
    return " ".join(filter(None, [anchor.role, f'"{label}"' if label else "at a picture"]))
