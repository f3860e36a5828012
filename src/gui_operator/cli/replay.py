"""`gui-operator replay`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gui_operator.cli.batch_progress import SchedulerOption, WorkersOption
from gui_operator.cli.encoding import EncodingOption
from gui_operator.cli.options import RUN_GROUPS, JsonFlag, with_settings
from gui_operator.cli.progress import Progress
from gui_operator.cli.result_file import ForceFlag, ResultFileOption, checked_result_file
from gui_operator.errors import UsageError
from gui_operator.evidence.result_file import ResultFile
from gui_operator.settings.values import Settings

if TYPE_CHECKING:
    from gui_operator.recipes.loading import RecipeFile


@with_settings(*RUN_GROUPS)
def replay(
    settings: Settings,
    recipe: Annotated[
        Path, typer.Argument(metavar="RECIPE", help="A file that `gui-operator record` or `recipe` wrote.")
    ],
    param: Annotated[list[str] | None, typer.Option(metavar="NAME=VALUE", help="A parameter's value.")] = None,
    rows: Annotated[
        Path | None,
        typer.Option(metavar="SHEET", help="Replay it for each row of this .xlsx or CSV file, with results in --out."),
    ] = None,
    start_row: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="Leave out the rows above this one, as the sheet numbers them."),
    ] = None,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    from_step: Annotated[int | None, typer.Option(metavar="N", min=1, help="Begin at this step of the recipe.")] = None,
    encoding: EncodingOption = None,
    result_file: ResultFileOption = None,
    force: ForceFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Follow a recipe, once or for each row of a sheet. At a deviation it stops, or a model repairs it."""
    from gui_operator.recipes.loading import RecipeFile
    from gui_operator.recipes.parameters import parse_pairs

    values, file = parse_pairs(param or ()), checked_result_file(result_file, force=force)
    if rows is None:
        _refuse(
            "is for a sheet: add --rows SHEET, or drop it", start_row=start_row, workers=workers, scheduler=scheduler
        )
        raise typer.Exit(
            _replay_once(RecipeFile.read(recipe, encoding), values, settings, from_step or 1, file, as_json)
        )
    from gui_operator.cli.replay_rows import replay_rows

    once = {"from_step": from_step, "result_file": file, "result_schema": settings.result_schema}
    _refuse("is for a single replay, and can't go with --rows", **once)
    code = replay_rows(
        RecipeFile.read(recipe),
        rows,
        settings,
        fixed=values,
        start_row=start_row,
        encoding=encoding,
        workers=workers,
        scheduler=scheduler,
        as_json=as_json,
    )
    raise typer.Exit(code)


def _refuse(cause: str, **flags: object) -> None:
    if name := next((name for name, value in flags.items() if value is not None), None):
        raise UsageError(f"--{name.replace('_', '-')} {cause}.")


def _replay_once(
    recipe: "RecipeFile",
    values: dict[str, str],
    settings: Settings,
    from_step: int,
    file: ResultFile | None,
    as_json: bool,
) -> int:
    from gui_operator.agent.tasks import with_result_required
    from gui_operator.batch.row_run import with_repairs
    from gui_operator.recipes.replay import replay_recipe

    filled, progress = recipe.filled(values), Progress(as_json=as_json)
    settings, take_over, repairer = with_repairs(with_result_required(settings) if file else settings, try_judge=True)
    if settings.result_schema is not None and not take_over:
        raise UsageError("A recipe gives no result. Add --model, which takes over after its last step to give one.")
    outcome = replay_recipe(
        filled,
        settings,
        from_step=from_step,
        take_over=take_over,
        repairer=repairer,
        source=recipe,
        on_entry=progress.show,
        ask=progress.ask,
    )
    return progress.conclude(outcome, file)
