"""The hooks by which a session reports all that happens in it."""

from .forms import Form
from .frames import Message
from .guards.calls import ToolCall
from .guards.turn import Turn


class Observer:
    """Hears of all that happens in a session from its first prompt on. It must not block."""

    def on_prompt(self, text: str, turn: Turn) -> None:
        """This includes a retry, and a follow-up that was put into the running prompt."""

    def on_update(self, update: Message, turn: Turn | None) -> None:
        pass

    def on_question(self, question: ToolCall | Form, turn: Turn) -> None:
        pass

    def on_answer(self, question: ToolCall | Form, values: Message | None, turn: Turn) -> None:
        """A call holds its own decision. `values` are a form's, if anyone gave them."""

    def on_turn_end(self, turn: Turn) -> None:
        pass

    def on_unsupported(self, what: str, turn: Turn | None) -> None:
        """`what` completes "The agent…"."""
