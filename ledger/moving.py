"""Copies a whole ledger from one database into another."""

from sqlalchemy import Connection, func, insert, select

from ..common.errors import OperatorError
from .schema import metadata

_ROWS_AT_ONCE = 2000


def copy_all(target: Connection, source: Connection) -> int:
    """Return the number of rows. The target is PostgreSQL, and must be empty."""
    target.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = '10min'")
    tables, count = metadata.sorted_tables, 0
    if any(target.execute(select(table).limit(1)).first() for table in tables):
        remedy = "Name an empty database: ledgers are not merged"
        raise OperatorError("That database holds a ledger already", remedy=remedy)
    for table in tables:
        for rows in source.execute(select(table)).mappings().partitions(_ROWS_AT_ONCE):
            target.execute(insert(table), [dict(row) for row in rows])
            count += len(rows)
        if (serial := table.autoincrement_column) is not None:
            sequence = func.pg_get_serial_sequence(table.name, serial.name)
            target.execute(select(func.setval(sequence, func.max(serial))))
    return count
