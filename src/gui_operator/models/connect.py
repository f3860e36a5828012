"""From settings to a model that can be asked."""

from gui_operator.clock import Clock
from gui_operator.errors import UsageError
from gui_operator.models.endpoint import Endpoint, endpoint_for
from gui_operator.models.model import Model
from gui_operator.models.profiles import UNKNOWN, profile_for
from gui_operator.settings.values import Settings

_FROM_PROFILE = ("coordinates", "image_size", "image_multiple", "keep_images")


def connect(settings: Settings, clock: Clock | None = None) -> Model:
    """Sends nothing yet. Raises `UsageError` if the model, its server or its key is missing."""
    if not settings.model:
        raise UsageError(
            "No model is set. Pass --model NAME, such as --model qwen3-vl-plus, or set GUI_OPERATOR_MODEL."
        )
    endpoint = endpoint_for(settings)
    coordinates = settings.coordinates or profile_for(settings).coordinates
    return Model(settings.model, endpoint, coordinates=coordinates, notes=_notes(settings, endpoint), clock=clock)


def with_profile(settings: Settings) -> Settings:
    """`settings` with the image settings that the user left unset taken from the model's profile."""
    profile = profile_for(settings)
    unset = [name for name in _FROM_PROFILE if name not in settings.model_fields_set or getattr(settings, name) is None]
    return settings.model_copy(update={name: getattr(profile, name) for name in unset})


def _notes(settings: Settings, endpoint: Endpoint) -> tuple[str, ...]:
    notes = []
    if profile_for(settings) is UNKNOWN and settings.coordinates is None:
        notes.append(
            f"The model {settings.model} has no profile, so its positions are taken as pixels. If its clicks miss, "
            f"`gui-operator doctor --model {settings.model}` measures its coordinate space."
        )
    if endpoint.url.startswith("http:") and not endpoint.loopback:
        notes.append(f"Screenshots and the key go to {endpoint.url} unencrypted. Use https if that server offers it.")
    return tuple(notes)
