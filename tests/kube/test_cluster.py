"""The rendered objects, on a real API server. It has no kubelet, so no pod runs."""

import json
import re
import shutil
import ssl
import subprocess
from contextlib import ExitStack, suppress
from pathlib import Path

import httpx
import pytest

from beekeep.roster.variables import write_variables
from tests.support.tools import BEEKEEP, ROOT, clean_env, eventually, free_port, program

pytestmark = pytest.mark.sqlite_only  # each chooses its database itself


class Cluster:
    def __init__(self, folder, stack):
        self.folder, self.port = folder, free_port()
        etcd, peer = (f"http://127.0.0.1:{free_port()}" for _ in range(2))
        folder.mkdir()
        (folder / "tokens.csv").write_text("admin-token,admin,1,system:masters\n")
        subprocess.run(
            [program("openssl"), "genrsa", "-out", folder / "sa.key"],
            check=True,
            capture_output=True,
        )
        log = stack.enter_context((folder / "log").open("w"))
        for name, options in (
            (
                "etcd",
                {
                    "data-dir": "etcd",
                    "listen-client-urls": etcd,
                    "advertise-client-urls": etcd,
                    "listen-peer-urls": peer,
                },
            ),
            ("kube-apiserver", self._server_options(etcd)),
        ):
            command = [program(name), *(f"--{key}={value}" for key, value in options.items())]
            process = subprocess.Popen(
                command, cwd=folder, env=clean_env(folder), stdout=log, stderr=log
            )
            stack.enter_context(process)
            stack.callback(process.kill)

    def _server_options(self, etcd):
        return {
            "etcd-servers": etcd,
            "secure-port": self.port,
            "cert-dir": "certs",
            **dict.fromkeys(("bind-address", "advertise-address"), "127.0.0.1"),
            **dict.fromkeys(
                ("service-account-key-file", "service-account-signing-key-file"), "sa.key"
            ),
            "token-auth-file": "tokens.csv",
            "authorization-mode": "RBAC",
            "endpoint-reconciler-type": "none",
            "service-cluster-ip-range": "10.0.0.0/24",
            "service-account-issuer": "https://localhost",
        }

    def call(self, method, path, body=None, token="admin-token"):
        trust = ssl.create_default_context(cafile=self.folder / "certs/apiserver.crt")
        kind = "merge-patch+json" if method == "PATCH" else "json"
        headers = {"Authorization": f"Bearer {token}", "Content-Type": f"application/{kind}"}
        url = f"https://127.0.0.1:{self.port}/{path}"
        return httpx.request(
            method, url, json=body, headers=headers, verify=trust, trust_env=False, timeout=60
        )

    def is_ready(self):
        with suppress(OSError, httpx.HTTPError):
            return self.call("GET", "readyz").is_success
        return False

    def create(self, item):
        version = item["apiVersion"]
        group = f"{'api' if version == 'v1' else 'apis'}/{version}"
        path = f"{group}/namespaces/team/{item['kind'].lower()}s?fieldValidation=Strict"
        response = self.call("POST", path, item)
        assert (response.status_code, response.headers.get("warning")) == (201, None), response.text
        return response.json()


@pytest.fixture
async def cluster(tmp_path):
    with ExitStack() as stack:
        server = Cluster(tmp_path / "cluster", stack)
        await eventually(server.is_ready, 200)
        labels = {"pod-security.kubernetes.io/warn": "restricted"}
        server.call(
            "POST", "api/v1/namespaces", {"metadata": {"name": "team", "labels": labels}}
        ).raise_for_status()
        yield server


@pytest.fixture
async def team(world, postgres):
    world.use_database(postgres.create())
    (world.folder / "scout.md").write_text("You are fond of clover.")
    world.scout = world.puppet(
        settings={"prompt": "scout.md", "pass_env": "MODEL_KEY", "memory": "2G"}
    )
    world.puppet(name="Code_Builder")
    world.service = world.service_key()
    await world.prepare()
    done = await world.command("kube", "render", "--image", "beekeep:1", "--replicas", "2")
    assert done.returncode == 0, done.stderr
    world.rendered, world.objects = done.stdout, json.loads(done.stdout)["items"]
    return world


def named(objects, kind, name):
    return next(
        each for each in objects if (each["kind"], each["metadata"]["name"]) == (kind, name)
    )


async def test_the_server_accepts_the_objects_and_the_watchdog_restarts_only_agents(team, cluster):
    job = await team.command(
        "task", "scout", "Print $(MODEL_KEY)", "--cost", "2", "--job", "beekeep:1"
    )
    created = [cluster.create(item) for item in (*team.objects, json.loads(job.stdout))]
    assert (
        created[-1]["spec"]["template"]["spec"]["containers"][0]["args"][-1]
        == "Print $$(MODEL_KEY)"
    )
    asking = "api/v1/namespaces/team/serviceaccounts/beekeep-watch/token"
    token = cluster.call("POST", asking, {"spec": {}}).json()["status"]["token"]
    (account := team.folder / "account").mkdir()
    for name, text in (
        ("token", token),
        ("namespace", "team"),
        ("ca.crt", (cluster.folder / "certs/apiserver.crt").read_text()),
    ):
        (account / name).write_text(text)
    restart = [*BEEKEEP, "kube", "restart", "--account", str(account), "{agent}"]
    team.table["watchdog"] = {
        "interval": 0.5,
        "nudge_after": 1,
        "restart_after": 2,
        "restart_command": restart,
    }
    await team.start()
    await team.stop()
    await team.ask(name="Code_Builder")
    deployments = "apis/apps/v1/namespaces/team/deployments"

    team.spawn(
        "watch",
        KUBERNETES_SERVICE_HOST="127.0.0.1",
        KUBERNETES_SERVICE_PORT=str(cluster.port),
        BEEKEEP_ALIVE_FILE=str(team.folder / "alive"),
    )

    await eventually(
        lambda: (
            "restartedAt" in cluster.call("GET", f"{deployments}/beekeep-agent-code-builder").text
        )
    )
    assert "restartedAt" not in cluster.call("GET", f"{deployments}/beekeep-agent-scout").text
    for method, path in (
        ("PATCH", f"{deployments}/beekeep-serve"),
        ("DELETE", f"{deployments}/beekeep-agent-scout"),
        ("GET", "api/v1/namespaces/team/secrets/beekeep"),
    ):
        assert cluster.call(method, path, {}, token).status_code == 403


async def test_an_agents_pod_has_what_its_bridge_needs_and_no_other_secret(team):
    """Lays the pod's volumes out in a folder, and runs its container's command on them."""
    pod, root = (
        named(team.objects, "Deployment", "beekeep-agent-scout")["spec"]["template"]["spec"],
        team.folder / "pod",
    )
    (container,), volumes = pod["containers"], {volume["name"]: volume for volume in pod["volumes"]}
    places = {
        mount["name"]: mount["mountPath"]
        for mount in container["volumeMounts"]
        if mount["name"] != "tmp"
    }

    def within(text):
        mounted = f'(?:^|(?<=[" ]))(?!{re.escape(str(ROOT))})(?:{"|".join(places.values())})'
        return re.sub(mounted, lambda match: f"{root}{match[0]}", text)

    for place in places.values():
        Path(within(place)).mkdir(parents=True)
    for source in volumes["config"]["projected"]["sources"]:
        for name, text in named(team.objects, "ConfigMap", source["configMap"]["name"])[
            "data"
        ].items():
            Path(within(places["config"]), name).write_text(within(text))
    files = dict(
        re.findall(r"--from-file=([\w.]+)=(/\S+)", (await team.command("kube", "secret")).stdout)
    )
    keys = [item["key"] for item in volumes["secrets"]["secret"]["items"]]
    for key in keys:
        shutil.copy(files[key], Path(within(places["secrets"]), key))
    env = {each["name"]: within(each["value"]) for each in container["env"] if "value" in each}
    probe = list(map(within, container["livenessProbe"]["exec"]["command"]))
    assert subprocess.run(probe, capture_output=True).returncode != 0

    team.path = env["BEEKEEP_ROSTER"]
    team.spawn(*container["args"], **env)
    await eventually(lambda: "relay.connected" in team.log)

    assert (await team.answer()).content == "Hello."
    assert "fond of clover" in team.scout.prompts[0]
    assert subprocess.run(probe).returncode == 0
    assert keys == ["agents.scout.key_file", "database_password_file"]
    assert container["resources"]["limits"] == {"memory": "2Gi", "cpu": "2000m"}
    assert not any(secret in team.rendered for secret in ("CANARY", *team.keys["scout"].reveal()))


async def test_the_secret_takes_each_variable_from_where_it_is_kept(team):
    team.table["agents"]["scout"]["pass_env"] = ["HERE", "KEPT", "NOWHERE"]
    await team.prepare()
    write_variables(team.folder / "secrets/scout.env", {"KEPT": "a $b `c`"})
    env = clean_env(team.home, HERE="CANARY")
    kubectl = 'kubectl() { for a; do [[ $a = *=scout.* ]] && cat "${a##*=}" >&2; done; cat; }\n'

    done = await team.command("kube", "secret", env=env)

    shell = ["bash", "-c", kubectl + done.stdout]
    ran = subprocess.run(shell, env=env, input="", capture_output=True, text=True)
    assert ran.stderr == "CANARYa $b `c`"
    assert "CANARY" not in done.stdout
    assert "left out: NOWHERE" in done.stderr


@pytest.mark.parametrize(
    ("settings", "image", "words"),
    [
        (None, "beekeep:1", "`database` is missing"),
        ({}, "", "name is empty"),
        ({"env": {"OPENAI_API_KEY": "sk-CANARY"}}, "beekeep:1", "holds a secret"),
        ({"sandbox": "required"}, "beekeep:1", "cannot start one"),
        ({"memory": "100M"}, "beekeep:1", "at least 128M"),
    ],
)
async def test_what_a_cluster_cannot_run_is_not_rendered(world, settings, image, words):
    puppet = world.puppet(settings=settings)
    world.service_key()
    if settings is not None:
        world.use_database("postgresql://beekeep@127.0.0.1:1/never-reached")
    await world.prepare()

    for command in (["kube", "render", "--image"], ["task", "scout", "Go", "--job"]):
        done = await world.command(*command, image)

        assert (done.returncode, words in done.stderr, done.stdout) == (78, True, "")
    assert puppet.heard == []
