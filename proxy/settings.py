"""How to choose a session's model or mode, by what the agent says that it offers. Pure."""

from .frames import Message, dig, dig_text

_OLDER = {
    "model": ("models", "availableModels", "modelId", "session/set_model", "modelId"),
    "mode": ("modes", "availableModes", "id", "session/set_mode", "modeId"),
}


def call_to_set(offered: object, category: str, wanted: str) -> tuple[str, Message]:
    """Return a method and its parameters. Raise ValueError with what there is to choose from."""
    for option in _listed(offered, "configOptions"):
        if dig(option, "category") == category:
            flat = [
                each for o in _listed(option, "options") for each in _listed(o, "options") or [o]
            ]
            config = dig_text(option, "id") or dig_text(option, "configId")
            value = _choose(flat, "value", category, wanted)
            return "session/set_config_option", {"configId": config, "value": value}
    if category not in _OLDER:
        raise ValueError(f"the agent has no {category} to set")
    table, choices, key, method, parameter = _OLDER[category]
    return method, {parameter: _choose(_listed(offered, table, choices), key, category, wanted)}


def _choose(choices: list[object], key: str, category: str, wanted: str) -> str:
    for choice in choices:
        if wanted.casefold() in (dig_text(choice, name).casefold() for name in (key, "name")):
            return dig_text(choice, key)
    offered = ", ".join(dig_text(choice, key) for choice in choices) or "none"
    raise ValueError(f"the agent has no {category} {wanted!r}: it offers {offered}")


def _listed(value: object, *path: str) -> list[object]:
    found = dig(value, *path)
    return found if isinstance(found, list) else []
