"""How a `Spend` is stored in a row, and added up. `turns` and `daily_spend` share these columns."""

from typing import Any

from sqlalchemy import text

from ..common.spend import SUMS, Spend

SPEND_SUMS = text(f"{SUMS}, count(*) FILTER (WHERE estimated)")


def columns_of(spend: Spend) -> dict[str, object]:
    return {**spend.columns(), "estimated": spend.estimated}


def spend_in(row: Any) -> Spend:
    amounts = (row.prompts, row.tool_calls, row.time, row.tokens, row.cost)
    return Spend(*amounts, partial=row.partial, estimated=row.estimated)
