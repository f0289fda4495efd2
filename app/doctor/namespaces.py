"""Finds why bubblewrap cannot make a user namespace on this host, and the command that fixes it."""

import os
import shlex
import shutil
from dataclasses import dataclass
from pathlib import Path

_STRICT_PROFILE = "/etc/apparmor.d/bwrap-userns-restrict"
_OUR_PROFILE = "/etc/apparmor.d/bwrap"


@dataclass(frozen=True)
class Host:
    """The host's settings that decide whether bubblewrap can make a user namespace."""

    bubblewrap: str | None
    max_namespaces: str = ""
    unprivileged_clone: str = ""
    in_container: bool = False
    apparmor_restricts: bool = False
    has_strict_profile: bool = False
    """Ubuntu's AppArmor profile is installed. It allows bubblewrap, but not nested in itself."""

    @classmethod
    def read(cls) -> "Host":
        program = shutil.which("bwrap")
        return cls(
            bubblewrap=program and os.path.realpath(program),
            max_namespaces=_read_sysctl("user/max_user_namespaces"),
            unprivileged_clone=_read_sysctl("kernel/unprivileged_userns_clone"),
            in_container="KUBERNETES_SERVICE_HOST" in os.environ
            or any(Path(marker).exists() for marker in ("/.dockerenv", "/run/.containerenv")),
            apparmor_restricts=_read_sysctl("kernel/apparmor_restrict_unprivileged_userns") == "1",
            has_strict_profile=Path(_STRICT_PROFILE).exists(),
        )


def remedy(host: Host) -> str:
    if host.max_namespaces == "0":
        return _set_sysctl("user.max_user_namespaces=15000")
    if host.unprivileged_clone == "0":
        return _set_sysctl("kernel.unprivileged_userns_clone=1")
    if host.bubblewrap is None:
        return "sudo apt install bubblewrap"
    # Before AppArmor, since a container sees its host's AppArmor settings but cannot change them.
    if host.in_container:
        return "start the container with seccomp and AppArmor profiles that allow user namespaces"
    if host.apparmor_restricts:
        return _allow_in_apparmor(host.bubblewrap, replacing=host.has_strict_profile)
    return "allow bubblewrap user namespaces, one inside another"


def _allow_in_apparmor(program: str, *, replacing: bool) -> str:
    profile = f'abi <abi/4.0>, profile bwrap "{program}" flags=(unconfined) {{ userns, }}'
    disable = [
        f"sudo ln -sf {_STRICT_PROFILE} /etc/apparmor.d/disable/",
        f"sudo apparmor_parser -R {_STRICT_PROFILE}",
    ]
    load = [
        f"echo {shlex.quote(profile)} | sudo tee {_OUR_PROFILE}",
        f"sudo apparmor_parser -r {_OUR_PROFILE}",
    ]
    return "; ".join(disable + load if replacing else load)


def _set_sysctl(setting: str) -> str:
    return f"echo {setting} | sudo tee -a /etc/sysctl.d/99-userns.conf; sudo sysctl --system"


def _read_sysctl(name: str) -> str:
    try:
        return Path("/proc/sys", name).read_text().strip()
    except OSError:
        return ""
