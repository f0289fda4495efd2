"""A real Buzz relay with its default quotas, on a PostgreSQL and a Redis that are thrown away."""

import re
import subprocess
import time
import urllib.request
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass

from tests.support import postgres
from tests.support.network import has_only_loopback
from tests.support.tools import PATIENCE_S, clean_env, free_port, is_listening, program


@dataclass(frozen=True)
class Relay:
    url: str
    metrics_url: str

    def refusals(self):
        """Count what the relay has refused because a key was over a quota."""
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(self.metrics_url) as reply:
            metrics = reply.read().decode()
        counts = re.findall(r"^buzz_admission_rejections_total\S* (\d+)", metrics, re.MULTILINE)
        return sum(map(int, counts))


@contextmanager
def server(command, port, log, env):
    """Run a program until the block ends, which begins once the program listens on `port`."""
    with log.open("ab") as output:
        process = subprocess.Popen(command, cwd=log.parent, env=env, stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + PATIENCE_S
        while not is_listening(port):
            if process.poll() is not None or time.monotonic() > deadline:
                raise SystemExit(f"{command[0]} did not start. Read {log}")
            time.sleep(0.05)
        yield
    finally:
        process.kill()
        process.wait()


@contextmanager
def buzz_relay(path, folder):
    assert has_only_loopback(), "its health and metrics ports bind every address"
    port, redis_port, health_port, metrics_port = (free_port() for _ in range(4))
    env = clean_env(folder)
    with ExitStack() as stack:
        database = stack.enter_context(closing(postgres.Server())).create()
        redis = [program("redis-server"), "--bind", "127.0.0.1", "--port", str(redis_port)]
        stack.enter_context(server([*redis, "--save", ""], redis_port, folder / "redis.log", env))
        settings = {
            "DATABASE_URL": database.replace("@", f":{postgres.PASSWORD}@"),
            "REDIS_URL": f"redis://127.0.0.1:{redis_port}",
            "RELAY_URL": f"ws://127.0.0.1:{port}",
            "BUZZ_BIND_ADDR": f"127.0.0.1:{port}",
            "BUZZ_HEALTH_PORT": str(health_port),
            "BUZZ_METRICS_PORT": str(metrics_port),
            "BUZZ_AUTO_MIGRATE": "true",
            "BUZZ_PUSH_GATEWAY_DELIVERY_URL": "",
            "BUZZ_GIT_CONFORMANCE_PROBE": "false",
        }
        stack.enter_context(server([path], port, folder / "relay.log", env | settings))
        yield Relay(settings["RELAY_URL"], f"http://127.0.0.1:{metrics_port}/metrics")
