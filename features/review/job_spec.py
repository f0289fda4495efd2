"""What a job is to do."""

from typing import Literal

from pydantic import BaseModel

from ...common.stored_keys import Fields, stored_key


class JobSpec(BaseModel):
    """A review or a build that a thread asked for, with its revisions resolved to commits."""

    kind: Literal["review", "build"]
    repo: str
    base: str
    head: str
    text: str
    """A review's goal, or a build's request."""

    def job_id(self, agent: str, request: str) -> str:
        """Derive the id, so that a turn that is rerun after a crash starts no second job."""
        fields = Fields(
            "Task", kind=self.kind, repo=self.repo, base=self.base, head=self.head, text=self.text
        )
        return stored_key(agent, request, fields)[:12]
