"""Runs beekeep, and kills it with SIGKILL at one step of a request's life.

DIE_AT is `before:NAME` or `after:NAME`, where NAME is a ledger transaction such as `outbox.add`.
"""

import os
import signal

from beekeep.cli.main import main
from beekeep.ledger.database import Ledger

when, _, fatal = os.environ["DIE_AT"].partition(":")


def deadly(write):
    async def deadly_write(self, work, *arguments, **options):
        name = f"{work.__module__.rpartition('.')[2]}.{work.__name__}"
        if (when, name) == ("before", fatal):
            os.kill(os.getpid(), signal.SIGKILL)
        result = await write(self, work, *arguments, **options)
        if (when, name) == ("after", fatal):
            os.kill(os.getpid(), signal.SIGKILL)
        return result

    return deadly_write


Ledger.write, Ledger.write_quickly = deadly(Ledger.write), deadly(Ledger.write_quickly)
main()
