"""What a job is to do, fixed to commits when it was asked for."""

from typing import Literal

from pydantic import BaseModel


class Task(BaseModel):
    kind: Literal["review", "build"]
    repo: str
    base: str
    head: str
    text: str
    """The goal, or the request."""
