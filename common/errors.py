"""Errors that a person has to mend."""

import os


class OperatorError(Exception):
    """Retrying will not help; the command line prints this without a traceback."""

    exit_code = 1

    def __init__(self, problem: str, *, remedy: str) -> None:
        super().__init__(f"{problem}. {remedy}.")
        self.problem = problem
        self.remedy = remedy


class ConfigError(OperatorError):
    """The set-up is wrong. systemd does not restart a unit that exits with this code."""

    exit_code = os.EX_CONFIG


class BusyError(OperatorError):
    """Another process holds something that we need."""

    exit_code = os.EX_TEMPFAIL


def how_to_install(extra: str) -> str:
    return (
        f"In beekeep's clone, run `uv tool install --reinstall --python '>=3.11,<3.14' "
        f"'.[{extra}]'` with any other extra that you use, or `pip install '.[{extra}]'` in its "
        "environment"
    )


def first_cause(error: BaseException) -> BaseException:
    """Unwrap the groups that task groups put around an exception."""
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    return error
