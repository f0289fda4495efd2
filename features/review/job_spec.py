"""What a job is to do, fixed to commits when it was asked for."""

from typing import Literal

from pydantic import BaseModel

from ...common.stored_keys import Fields, stored_key


class JobSpec(BaseModel):
    kind: Literal["review", "build"]
    repo: str
    base: str
    head: str
    text: str
    """The goal, or the request."""

    def job_id(self, agent: str, request: str) -> str:
        """A turn that runs again after a crash, and makes the same call, gets the same id."""
        fields = Fields(
            "Task", kind=self.kind, repo=self.repo, base=self.base, head=self.head, text=self.text
        )
        return stored_key(agent, request, fields)[:12]
