"""Checks the proxy and certificate settings that an agent's bridge runs with."""

import os
from collections.abc import Iterator, Mapping

import httpx

from ...common.checks import Check, Result
from ...common.network import CA_FILE_VARIABLES, PROXY_ADDRESSES

_THEN_INSTALL = "then run `beekeep systemd install` if the team has units"
_READERS = {"SSL_CERT_FILE": "beekeep itself", "NODE_EXTRA_CA_CERTS": "agents that run on Node"}


def check_network(subject: str, bridge_env: Mapping[str, str]) -> Iterator[Result]:
    """Yield only problems. A proxy's address is never quoted, since it may hold a password."""
    proxy, certificates = Check("proxy", subject), Check("certificates", subject)
    for name in PROXY_ADDRESSES:
        if bridge_env.get(name) and not _is_proxy(bridge_env[name]):
            fix = f"write it as http://HOST:PORT or socks5://HOST:PORT, and {_THEN_INSTALL}"
            yield proxy.warn(f"{name} is not an address that beekeep can use", fix=fix)
    if lacking := [n for n in PROXY_ADDRESSES if os.environ.get(n) and not bridge_env.get(n)]:
        detail = f"this shell has {', '.join(lacking)}, and the unit does not"
        yield proxy.warn(detail, fix="beekeep systemd install")
    files = {name: bridge_env[name] for name in CA_FILE_VARIABLES if bridge_env.get(name)}
    for name, path in files.items():
        if not os.access(path, os.R_OK):
            detail = f"{name} names {path}, which cannot be read"
            yield certificates.fail(detail, fix=f"mend or unset it, and {_THEN_INSTALL}")
    for name, readers in _READERS.items():
        if files and name not in files:
            given = next(iter(files))
            bundle = "a bundle of your authority and the public ones"
            fix = f"export {name} with {bundle}, and {_THEN_INSTALL}"
            yield certificates.warn(f"{given} is set, but {readers} will look in {name}", fix=fix)


def _is_proxy(address: str) -> bool:
    try:
        return bool(httpx.Proxy(address).url.host)
    except (ValueError, httpx.InvalidURL):
        return False
