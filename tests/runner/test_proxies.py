"""A host that reaches the world through a proxy with a password, and has a private authority."""

import asyncio
import json
import ssl
import subprocess
from base64 import b64encode
from types import SimpleNamespace

import pytest

from beekeep.common.redaction import Redactor, secret_values
from beekeep.proxy.sandbox import clean_environment
from beekeep.relay.detection import Relay
from tests.support import real_agents
from tests.support.tools import clean_env, program
from tests.support.world import texts

LOGIN = b64encode(b"ada:open@sesame")


@pytest.fixture
async def proxy(tmp_path):
    """It answers for https://model.test, as an inspecting proxy does, and forwards nothing."""
    key, certificate = tmp_path / "ca.key", tmp_path / "ca.pem"
    make = [program("openssl"), "req", "-x509", "-newkey", "rsa:2048", "-nodes"]
    name = ["-subj", "/CN=model.test", "-addext", "subjectAltName=DNS:model.test"]
    subprocess.run([*make, *name, "-keyout", key, "-out", certificate], check=True)
    (tls := ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)).load_cert_chain(certificate, key)
    asked = []

    async def serve(reader, writer):
        head = await reader.readuntil(b"\r\n\r\n")
        asked.append(head.split()[1].decode())
        if head.startswith(b"CONNECT model.test:443") and LOGIN in head:
            writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
            await writer.start_tls(tls)
            await reader.readuntil(b"\r\n\r\n")
            writer.write(b"HTTP/1.1 200 OK\r\nContent-Length: 7\r\n\r\nreached")
        else:
            writer.write(b"HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\n\r\n")
        writer.close()

    async with await asyncio.start_server(serve, "127.0.0.1") as server:
        url = f"http://ada:open%40sesame@127.0.0.1:{server.sockets[0].getsockname()[1]}"
        env = {"HTTPS_PROXY": url, "http_proxy": url, "NO_PROXY": "intranet.test"}
        yield SimpleNamespace(asked=asked, env=env, certificate=str(certificate))


async def test_an_agent_uses_the_proxy_and_the_authority_and_its_password_is_masked(world, proxy):
    curl = program("curl")
    script = f"""
        {curl} -sS https://model.test; echo
        {curl} -s {world.relay.url.replace("ws:", "http:")} >/dev/null
        echo $HTTPS_PROXY open@sesame
    """
    world.puppet([["shell", script]])
    await world.run_process(**proxy.env, CURL_CA_BUNDLE=proxy.certificate)

    answer = await world.answer()

    assert answer.content.splitlines() == ["reached", "http://ada:[redacted] [redacted]"]
    assert proxy.asked == ["model.test:443"]
    assert "sesame" not in world.log


async def test_a_relay_is_asked_about_itself_by_the_way_that_its_websocket_takes(
    proxy, monkeypatch
):
    for name in ("https_proxy", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
    for name, value in {**proxy.env, "SSL_CERT_FILE": proxy.certificate}.items():
        monkeypatch.setenv(name, value)

    response = await Relay("wss://model.test").ask_for_document()

    assert (response.body, proxy.asked) == (b"reached", ["model.test:443"])


@pytest.mark.parametrize("name", ["Codex", "goose"])
async def test_a_real_agent_reaches_the_chat_tools_past_the_proxy(world, proxy, model_url, name):
    command, env = real_agents.set_up(name, world.folder / "agent-home", model_url)
    world.agent(command=command, env=env, pass_env=list(proxy.env))
    await world.run_process(**proxy.env)

    await world.answer("@@mcp")

    assert texts(await world.posts()) == ["hello"]
    assert [target for target in proxy.asked if "127.0.0.1" in target] == []


@pytest.mark.parametrize(
    "command",
    [
        ["check", "--json"],
        ["systemd", "print"],
        ["kube", "render", "--image", "beekeep:1"],
        ["kube", "secret"],
    ],
)
async def test_no_command_prints_the_password(world, proxy, command):
    world.puppet(settings={"pass_env": ["HTTPS_PROXY"]})
    world.service_key()
    world.use_database("postgresql://beekeep@127.0.0.1:1/never-reached")
    await world.prepare()

    done = await world.command(*command, env=clean_env(world.home, **proxy.env))

    assert (done.returncode, "sesame" in done.stdout + done.stderr) == (0, False)


async def test_a_password_in_the_rosters_env_is_not_rendered_for_a_cluster(world, proxy):
    world.puppet(settings={"env": proxy.env})
    world.service_key()
    world.use_database("postgresql://beekeep@127.0.0.1:1/never-reached")
    await world.prepare()

    done = await world.command("kube", "render", "--image", "beekeep:1")

    assert ("holds a secret" in done.stderr, done.stdout) == (True, "")


@pytest.mark.parametrize(
    ("variables", "check", "fix"),
    [
        ({"ALL_PROXY": "socks://ada:open-sesame@127.0.0.1:1"}, "proxy", "socks5://"),
        ({"HTTPS_PROXY": "127.0.0.1:1"}, "proxy", "http://HOST:PORT"),
        ({"SSL_CERT_FILE": "/nowhere.pem"}, "certificates", "mend or unset"),
        ({"REQUESTS_CA_BUNDLE": __file__}, "certificates", "export NODE_EXTRA_CA_CERTS"),
    ],
)
async def test_doctor_names_the_remedy_for_a_setting_that_will_not_do(world, variables, check, fix):
    world.puppet()
    await world.prepare()

    done = await world.command(
        "doctor", "--json", "--no-model", env=clean_env(world.home, **variables)
    )

    checks = json.loads(done.stdout)["checks"]
    assert any(each["check"] == check and fix in each["fix"] for each in checks)
    assert "sesame" not in done.stdout


async def test_an_error_that_quotes_the_proxy_does_not_show_its_password(world):
    world.puppet()
    await world.prepare()
    world.path.write_text(world.path.read_text().replace(world.relay.url, "wss://relay.test"))
    env = clean_env(world.home, HTTPS_PROXY="ada:open-sesame@127.0.0.1:1")

    done = await world.command("say", "general", "Hello", env=env)

    assert ("ada:[redacted]" in done.stderr, "sesame" in done.stderr) == (True, False)


async def test_a_socks_proxy_that_is_down_is_reported_as_an_unreachable_relay(world):
    world.puppet()
    await world.prepare()
    world.path.write_text(world.path.read_text().replace(world.relay.url, "wss://relay.test"))
    env = clean_env(world.home, https_proxy="socks5h://127.0.0.1:1")

    done = await world.command("doctor", "--no-model", env=env)

    assert ("FAIL relay login" in done.stdout, done.stderr) == (True, "")


@pytest.mark.parametrize(
    ("ours", "own", "bypass"),
    [
        ({}, {}, None),
        ({}, {"ALL_PROXY": "http://p"}, "localhost,127.0.0.1,::1"),
        (
            {"http_proxy": "http://p", "NO_PROXY": "a, localhost", "no_proxy": "b"},
            {},
            "a,localhost,b,127.0.0.1,::1",
        ),
        ({"http_proxy": "http://p", "no_proxy": "*"}, {}, "*"),
        ({"https_proxy": "http://p"}, {"HTTPS_PROXY": ""}, None),
    ],
)
def test_loopback_joins_both_spellings_of_no_proxy_only_where_there_is_a_proxy(ours, own, bypass):
    environment = clean_environment(ours, [], own)

    assert environment.get("NO_PROXY") == environment.get("no_proxy") == bypass


@pytest.mark.parametrize("address", ["http://ada:pw@proxy:3128/", "ada:pw@proxy:3128"])
def test_a_short_password_is_masked_in_its_address_and_a_plain_address_is_no_secret(address):
    redact = Redactor(secret_values({"https_proxy": address}))

    assert "pw" not in redact(f"cannot reach {address}")
    assert secret_values({"https_proxy": "http://proxy:3128"}) == []
