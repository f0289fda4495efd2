"""The variables by which programs find a proxy and trust a private certificate authority."""

from collections.abc import Mapping

_ADDRESSES = ("HTTPS_PROXY", "HTTP_PROXY", "ALL_PROXY")
PROXY_ADDRESSES = (*_ADDRESSES, *(name.lower() for name in _ADDRESSES))
"""Each may hold a password."""
_BYPASS_LISTS = ("NO_PROXY", "no_proxy")
PROXY_VARIABLES = (*PROXY_ADDRESSES, *_BYPASS_LISTS, "NODE_USE_ENV_PROXY")

CA_FILE_VARIABLES = (
    *("SSL_CERT_FILE", "NODE_EXTRA_CA_CERTS", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"),
    *("GIT_SSL_CAINFO", "AWS_CA_BUNDLE", "PIP_CERT", "CARGO_HTTP_CAINFO", "CODEX_CA_CERTIFICATE"),
)
CA_VARIABLES = (*CA_FILE_VARIABLES, "SSL_CERT_DIR", "GIT_SSL_CAPATH", "NODE_USE_SYSTEM_CA")

_LOOPBACK = ("localhost", "127.0.0.1", "::1")


def loopback_bypass(environment: Mapping[str, str]) -> dict[str, str]:
    """Return the variables that keep loopback away from this environment's proxy, if it has one."""
    if not any(environment.get(name) for name in PROXY_ADDRESSES):
        return {}
    # Programs disagree on which spelling wins, so both get the same list.
    listed = ",".join(environment.get(name, "") for name in _BYPASS_LISTS).replace(",", " ").split()
    # To most programs, * means every host only when it stands alone.
    hosts = ["*"] if "*" in listed else dict.fromkeys([*listed, *_LOOPBACK])
    return dict.fromkeys(_BYPASS_LISTS, ",".join(hosts))
