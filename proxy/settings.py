"""A session's model, mode and the like, by what the agent says that it offers. Pure."""

from .frames import Message, dig, dig_list, dig_text

_OLDER = {
    "model": ("models", "availableModels", "modelId", "session/set_model", "modelId"),
    "mode": ("modes", "availableModes", "id", "session/set_mode", "modeId"),
}


def call_to_set(offered: object, category: str, wanted: str) -> tuple[str, Message]:
    """Return a method and its parameters. Raise ValueError with what there is to choose from."""
    option = _config_option(offered, category)
    if option is None and category not in _OLDER:
        raise ValueError(f"the agent has no {category} to set")
    value = choose(choices(offered, category), category, wanted)
    if option is None:
        *_, method, parameter = _OLDER[category]
        return method, {parameter: value}
    config = dig_text(option, "id") or dig_text(option, "configId")
    return "session/set_config_option", {"configId": config, "value": value}


def choices(offered: object, category: str) -> dict[str, str]:
    """Return the name of each choice, by its id."""
    key, listed = "value", []
    if option := _config_option(offered, category):
        groups = dig_list(option, "options")
        listed = [each for group in groups for each in dig_list(group, "options") or [group]]
    elif category in _OLDER:
        table, available, key, *_ = _OLDER[category]
        listed = dig_list(offered, table, available)
    return {dig_text(choice, key): dig_text(choice, "name") for choice in listed}


def choose(choices: dict[str, str], category: str, wanted: str) -> str:
    """Return the id of the choice that has this id or name."""
    for value, name in choices.items():
        if wanted.casefold() in (value.casefold(), name.casefold()):
            return value
    offered = ", ".join(choices) or "none"
    raise ValueError(f"the agent has no {category} {wanted!r}: it offers {offered}")


def values_in(report: object) -> dict[str, str]:
    """Return the current values, by category, that a response or a session update gives."""
    values = {
        "mode": dig_text(report, "modes", "currentModeId") or dig_text(report, "currentModeId"),
        "model": dig_text(report, "models", "currentModelId"),
    }
    for option in reversed(dig_list(report, "configOptions")):
        values[dig_text(option, "category")] = dig_text(option, "currentValue")
    return {category: value for category, value in values.items() if category and value}


def _config_option(offered: object, category: str) -> object:
    options = dig_list(offered, "configOptions")
    return next((option for option in options if dig(option, "category") == category), None)
