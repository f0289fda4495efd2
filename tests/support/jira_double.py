"""A double of Jira Cloud or Data Center, from their documented routes, limits and errors."""

import base64
import json
import re
import threading
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import jsonschema_rs
import pytest

from tests.support.tools import ROOT

EMAIL, TOKEN = "bot@example.com", "CANARY-jira-token"
TYPES = [{"id": "1", "name": "Task"}, {"id": "2", "name": "Bug"}]
PEOPLE = [{"accountId": "acc-1", "displayName": "On Call"}]
_STRING = r'"(?:\w|[ -])+"'
_TERM = rf"(?:text|summary|description) ~ {_STRING}|labels = {_STRING}"
_JQL = re.compile(
    rf"project in \((?P<projects>{_STRING}(?:, {_STRING})*)\)"
    rf"(?: AND \(?(?P<terms>(?:{_TERM})(?: OR (?:{_TERM}))*)\)?)?(?: ORDER BY \w+ (?:ASC|DESC))?"
)


@cache
def adf_validator():
    path = ROOT / ".tools/adf-schema.json"
    if not path.exists():
        pytest.skip("needs Atlassian's schema, from `scripts/install-test-programs`")
    return jsonschema_rs.Draft4Validator(json.loads(path.read_text()))


def plain(body):
    """Return the text of wiki markup or of an ADF node."""
    if isinstance(body, str):
        return body
    inner = "".join(map(plain, body.get("content", ())))
    return body.get("text", inner + "\n" * (body["type"] in ("paragraph", "hardBreak")))


def field(id_, name, kind, choices=(), **more):
    allowed = [{"id": f"{id_}-{n}", "name": choice} for n, choice in enumerate(choices)]
    described = {"fieldId": id_, "name": name, "required": False, "schema": {"type": kind, **more}}
    return described | ({"allowedValues": allowed} if choices else {})


class Refusal(Exception):
    def __init__(self, status, *messages, headers=None, **errors):
        self.reply = (status, {"errorMessages": messages, "errors": errors}, headers or {})


class JiraDouble(ThreadingHTTPServer):
    def __init__(self, cloud):
        super().__init__(("127.0.0.1", 0), Handler)
        self.cloud = cloud
        self.validator = adf_validator() if cloud else None
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.issues = {}
        self.requests = []
        self.faults = []
        """For the next POSTs: "lose_reply", "drop", "hold", or a Refusal."""
        self.released = threading.Event()
        self.down = None
        self.search_lags = False
        self.screen = [
            field("summary", "Summary", "string"),
            field("description", "Description", "string"),
            field("labels", "Labels", "array", items="string"),
            field("priority", "Priority", "priority", ["High", "Low"]),
            field("components", "Components", "array", ["API", "Web"], items="component"),
            field("assignee", "Assignee", "user"),
            field("customfield_1", "Story Points", "number"),
            field("customfield_2", "Impact", "string", custom="customfieldtypes:textarea"),
        ]
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self.released.set()
        self.shutdown()
        self.server_close()

    @property
    def posts(self):
        return [request for request in self.requests if request[0] == "POST"]

    def add(self, summary, project="OPS", **fields):
        key = f"{project}-{len(self.issues) + 1}"
        status = {"status": {"name": "Open"}, "comment": {"comments": []}}
        self.issues[key] = {"key": key, "fields": {"summary": summary, **status, **fields}}
        return key

    def answer(self, method, version, path, query, body):
        if version == "3" and not self.cloud:
            raise Refusal(404)
        match method, path.split("/"):
            case "GET", ["myself"]:
                return {"displayName": "Bot"}
            case "GET", ["issue", "createmeta", "OPS" | "WEB", "issuetypes", *kind]:
                items, start = self.screen if kind else TYPES, int(query["startAt"])
                name = ("fields" if kind else "issueTypes") if self.cloud else "values"
                return {name: items[start : start + 5], "total": len(items)}
            case "GET", ["user", "assignable", "search"] if self.cloud:
                wanted = query.get("query", "\0").lower()
                return [p for p in PEOPLE if wanted in p["displayName"].lower()]
            case "GET", ["search", *jql] if bool(jql) == self.cloud:
                return {"issues": self._search(query)}
            case "GET", ["search"]:
                raise Refusal(410, "The requested API has been removed.")
            case "POST", ["issue"]:
                return self._create(version, body["fields"])
            case _, ["issue", key, *comment] if key in self.issues:
                comments = self.issues[key]["fields"]["comment"]["comments"]
                if method == "POST":
                    self._check_body(version, "comment", body["body"])
                    comments.append({"id": "1", "body": plain(body["body"])})
                    return comments[-1]
                return {"comments": comments[::-1]} if comment else self._shown(self.issues[key])
        raise Refusal(404, "Issue does not exist or you do not have permission to see it.")

    def _shown(self, issue):
        fields = issue["fields"]
        return {**issue, "fields": {**fields, "description": plain(fields.get("description", ""))}}

    def _search(self, query):
        if not (jql := _JQL.fullmatch(query["jql"])):
            raise Refusal(400, "Error in the JQL Query")

        def matches(issue, term):
            name, _, words = term.replace('"', "").split(" ", 2)
            if name == "labels":
                return words in json.dumps(issue["fields"].get("labels"))
            names = ("summary", "description") if name == "text" else (name,)
            text = " ".join(issue["fields"][each] for each in names).lower()
            return set(words.split()) <= set(re.findall(r"\w+", text))

        found = [
            issue
            for issue in map(self._shown, () if self.search_lags else self.issues.values())
            if f'"{issue["key"].partition("-")[0]}"' in jql["projects"]
            and (not jql["terms"] or any(matches(issue, t) for t in jql["terms"].split(" OR ")))
        ]
        return found[: int(query["maxResults"])]

    def _create(self, version, fields):
        screen = {each["fieldId"]: each for each in self.screen}
        for name in fields.keys() - screen.keys() - {"project", "issuetype", "parent"}:
            raise Refusal(400, **{name: f"Field '{name}' cannot be set."})
        for name in (n for n, each in screen.items() if each["required"] and n not in fields):
            raise Refusal(400, **{name: f"{screen[name]['name']} is required."})
        if len(fields["summary"]) > 254 or "\n" in fields["summary"]:
            raise Refusal(400, summary="The summary is too long, or contains a newline.")
        if any(" " in label for label in fields.get("labels", ())):
            raise Refusal(400, labels="The label contains spaces, which is invalid.")
        if "assignee" in fields and set(fields["assignee"]) != {
            "accountId" if self.cloud else "name"
        }:
            raise Refusal(400, assignee="Specify a valid value for assignee")
        for name in {"description", "customfield_2"} & fields.keys():
            self._check_body(version, name, fields[name])
        key = self.add(**{**fields, "project": fields["project"]["key"]})
        return {"id": "1", "key": key}

    def _check_body(self, version, name, body):
        if not (self.validator.is_valid(body) if version == "3" else isinstance(body, str)):
            raise Refusal(400, **{name: "INVALID_INPUT"})
        text = body if version == "2" else json.dumps(body, ensure_ascii=False, separators=",:")
        if len(text) > 32_767:
            raise Refusal(400, "CONTENT_LIMIT_EXCEEDED")


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        jira, url = self.server, urlsplit(self.path)
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "null")
        _, _, _, version, path = url.path.split("/", 4)
        query = dict(parse_qsl(url.query))
        jira.requests.append((self.command, path, query, body))
        fault = jira.faults.pop(0) if jira.faults and self.command == "POST" else jira.down
        basic = "Basic " + base64.b64encode(f"{EMAIL}:{TOKEN}".encode()).decode()
        try:
            if self.headers["Authorization"] != (basic if jira.cloud else f"Bearer {TOKEN}"):
                raise Refusal(401)
            if isinstance(fault, Refusal):
                raise fault
            if fault != "drop":
                status = 201 if body else 200
                reply = (status, jira.answer(self.command, version, path, query, body), {})
        except Refusal as refusal:
            reply, fault = refusal.reply, None
        if fault == "hold":
            jira.released.wait()
        if not fault:
            self._reply(*reply)

    do_POST = do_GET

    def _reply(self, status, body, headers):
        data = json.dumps(body).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(data), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *arguments):
        pass


def connect(world, cloud=True, **settings):
    """Start a double, and put it in the world's roster."""
    jira = JiraDouble(cloud)
    (world.folder / "jira-token").touch(mode=0o600)
    (world.folder / "jira-token").write_text(TOKEN + "\n")
    table = {"url": jira.url, "token_file": "jira-token", "project": "OPS", **settings}
    world.table["jira"] = table | ({"email": EMAIL} if cloud else {})
    return jira
