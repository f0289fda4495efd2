"""The least that a durable bridge can do: store the request, store the answer, post it.

Usage: floor.py RELAY_URL CHANNEL KEY_FILE DATABASE
"""

import asyncio
import json
import sqlite3
import sys
from pathlib import Path

from websockets.asyncio.client import connect

from beekeep.relay.events import Draft, Event
from beekeep.relay.keys import SecretKey


async def main(url, channel, key_file, database):
    key, db = (
        SecretKey.parse(Path(key_file).read_text()),
        sqlite3.connect(database, isolation_level=None),
    )
    db.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE log (event)"
    )
    async with connect(url, proxy=None, compression=None) as socket:
        challenge = json.loads(await socket.recv())[1]
        proof = Draft(22242, (("challenge", challenge), ("relay", url))).sign(key)
        await socket.send(f'["AUTH",{proof.to_json()}]')
        await socket.send(
            json.dumps(["REQ", "s", {"kinds": [9], "#h": [channel], "#p": [key.pubkey]}])
        )
        async for text in socket:
            if (frame := json.loads(text))[0] == "EVENT":
                request = Event.parse(frame[2])
                db.execute("INSERT INTO log VALUES (?)", [request.to_json()])
                place = ("e", request.value("e") or request.id, "", "reply")
                tags = (("h", channel), place, ("beekeep", "answer", request.id))
                answer = Draft(9, tags, "Done.").sign(key).to_json()
                db.execute("INSERT INTO log VALUES (?)", [answer])
                await socket.send(f'["EVENT",{answer}]')


asyncio.run(main(*sys.argv[1:]))
