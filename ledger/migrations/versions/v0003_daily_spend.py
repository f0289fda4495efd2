"""Who asked for each turn, whether its cost is an estimate, and the sums for each day."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    for column in (
        sa.Column("estimated", sa.Boolean(), nullable=False, server_default=sa.false()),
        sa.Column("asker", sa.Text(), nullable=False, server_default=""),
        sa.Column("in_daily_spend", sa.Boolean(), nullable=False, server_default=sa.false()),
    ):
        op.add_column("turns", column)
    author = "SELECT min(author) FROM sightings WHERE event_id = turns.origin"
    op.execute(f"UPDATE turns SET asker = coalesce(({author}), '')")
    sums = ["prompts", "tool_calls", "time", "tokens", "cost", "partial", "estimated"]
    op.drop_index("turns_by_day", "turns")
    op.create_index("turns_by_day", "turns", ["agent", "started_at", "for_alarm", *sums])
    op.create_index("turns_by_daily_spend", "turns", ["in_daily_spend"])
    op.create_table(
        "daily_spend",
        sa.Column("day", sa.BigInteger(), nullable=False),
        sa.Column("agent", sa.Text(), nullable=False),
        sa.Column("asker", sa.Text(), nullable=False),
        sa.Column("channel", sa.Text(), nullable=False),
        sa.Column("prompts", sa.Integer(), nullable=False),
        sa.Column("tool_calls", sa.Integer(), nullable=False),
        sa.Column("time", sa.Double(), nullable=False),
        sa.Column("tokens", sa.BigInteger()),
        sa.Column("cost", sa.Double()),
        sa.Column("partial", sa.Boolean(), nullable=False),
        sa.Column("estimated", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("day", "agent", "asker", "channel"),
    )
