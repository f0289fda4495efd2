"""A stdio MCP server that passes each message to the bridge, for agents that cannot use HTTP.

It runs as a bare script and imports next to nothing, because some agents do not wait for a slow
server. Usage: BEEKEEP_CHAT_TOKEN=… python -I -S stdio_shim.py PORT
"""

import json
import os
import socket
import sys


def post(port: int, token: str, body: bytes) -> bytes:
    head = (
        f"POST /mcp HTTP/1.0\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {token}\r\n"
        f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n"
    )
    with socket.socket() as connection:
        connection.connect(("127.0.0.1", port))
        connection.sendall(head.encode() + body)
        with connection.makefile("rb") as stream:
            head_back, _, reply = stream.read().partition(b"\r\n\r\n")
    if not reply and head_back[9:12] != b"202":
        raise OSError(f"status {head_back[9:12].decode()}")
    return reply


def failure(line: bytes, error: OSError) -> bytes:
    try:
        request_id = json.loads(line)["id"]
    except (ValueError, LookupError, TypeError):
        return b""
    problem = {"code": -32603, "message": f"The bridge did not take the call: {error}"}
    return json.dumps({"jsonrpc": "2.0", "id": request_id, "error": problem}).encode()


def main() -> None:
    port, token = int(sys.argv[1]), os.environ["BEEKEEP_CHAT_TOKEN"]
    for line in filter(bytes.strip, sys.stdin.buffer):
        try:
            reply = post(port, token, line)
        except OSError as error:
            reply = failure(line, error)
        if reply:
            sys.stdout.buffer.write(reply + b"\n")
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
