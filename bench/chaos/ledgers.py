"""How an operator backs up, restores and loses each kind of ledger."""

import asyncio
import shutil
import subprocess

from tests.support import postgres
from tests.support.tools import eventually


class Sqlite:
    def __init__(self, host, state_dir):
        self._host, self._state_dir = host, state_dir

    async def back_up(self, path):
        return await self._host.command("backup", str(path)) == 0

    async def restore(self, path):
        """Copy the backup's files over those in `state_dir`, once the disk has room for them."""

        def copied():
            try:
                return shutil.copytree(path, self._state_dir, dirs_exist_ok=True)
            except OSError:
                return None

        await eventually(copied)

    async def delete(self):
        for path in self._state_dir.glob("ledger.db*"):
            path.unlink(missing_ok=True)

    async def delete_everything(self):
        shutil.rmtree(self._state_dir, ignore_errors=True)


class Postgres(postgres.Server):
    def __init__(self):
        super().__init__()
        self.url = self.create()
        # Held for a whole operation, so that no backup reads a database that is half replaced.
        self._busy = asyncio.Lock()

    async def crash_and_recover(self):
        async with self._busy:
            await asyncio.to_thread(self.crash)
            await asyncio.to_thread(self.start)

    async def back_up(self, path):
        async with self._busy:
            await self._client("pg_dump", "--format=custom", "--file", path, self.url)
        return True

    async def restore(self, path):
        async with self._busy:
            await self._replace_with_empty()
            await self._client("pg_restore", "--single-transaction", "--dbname", self.url, path)

    async def delete(self):
        async with self._busy:
            await self._replace_with_empty()

    delete_everything = delete

    async def _replace_with_empty(self):
        server, _, name = self.url.rpartition("/")
        maintenance = f"--maintenance-db={server}/postgres"
        await self._client("dropdb", maintenance, "--force", name)
        await self._client("createdb", maintenance, name)

    async def _client(self, program, *arguments):
        command, env = [self._programs / program, *arguments], {"PGPASSWORD": postgres.PASSWORD}
        await asyncio.to_thread(subprocess.run, command, env=env, check=True)
