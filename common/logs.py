"""Logging: a fixed event name plus fields. Ids go in; message text, prompts and keys stay out."""

import logging
import sys
from typing import Literal

import structlog
from structlog.typing import EventDict, Processor, WrappedLogger

from .redaction import Redactor

log: structlog.typing.FilteringBoundLogger = structlog.get_logger()


def configure(level: str, style: Literal["console", "json"], redact: Redactor) -> None:
    def mask(_logger: WrappedLogger, _method: str, fields: EventDict) -> EventDict:
        whole = " ".join(value for value in fields.values() if isinstance(value, str))
        if redact(whole) == whole:  # one search for a large team's keys, and not one a field
            return fields
        return {k: redact(v) if isinstance(v, str) else v for k, v in fields.items()}

    renderer: Processor = structlog.processors.JSONRenderer(ensure_ascii=False)
    if style == "console":
        renderer = structlog.dev.ConsoleRenderer(
            colors=sys.stderr.isatty(),
            sort_keys=False,
            pad_event_to=22,
            # The default formatter prints local variables, which hold keys and messages.
            exception_formatter=structlog.dev.plain_traceback,
        )
    structlog.configure(
        processors=[
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper(
                "iso" if style == "json" else "%H:%M:%S", utc=style == "json"
            ),
            structlog.processors.format_exc_info,
            mask,
            renderer,
        ],
        wrapper_class=structlog.make_filtering_bound_logger(getattr(logging, level.upper())),
        logger_factory=structlog.WriteLoggerFactory(sys.stderr),
    )
