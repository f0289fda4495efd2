"""The systemd manager that runs our units: the user's own, or the system's."""

import os
import pwd
import shlex
import subprocess
from dataclasses import dataclass
from pathlib import Path

from ..common.errors import OperatorError
from ..common.text import one_line
from ..roster.environment import Environment

_SYSTEM_UNITS = Path("/etc/systemd/system")
_LINGERING = Path("/var/lib/systemd/linger")
NEEDS_A_PERSON = ("78", "243")
"""The exit statuses after which systemd does not try again."""

_OURS = "# Written by `beekeep systemd install`"


@dataclass(frozen=True)
class Manager:
    folder: Path
    user: str
    """Whom the units run as."""
    system: bool = False

    @classmethod
    def of(cls, environment: Environment, *, system: bool = False) -> "Manager":
        try:
            user = pwd.getpwuid(os.getuid()).pw_name
        except KeyError:  # a container may run as an id that has no account
            user = str(os.getuid())
        if system:
            return cls(_SYSTEM_UNITS, os.environ.get("SUDO_USER", user), system=True)
        return cls(environment.xdg_config_home.expanduser() / "systemd/user", user)

    @classmethod
    def find(cls, environment: Environment) -> "Manager | None":
        """Return the manager that has our units, if one has."""
        managers = (cls.of(environment, system=system) for system in (False, True))
        return next((manager for manager in managers if manager.installed()), None)

    @property
    def scope(self) -> str:
        return "--system" if self.system else "--user"

    @property
    def lingers(self) -> bool:
        """Say whether the units start at boot and outlive a logout."""
        return self.system or (_LINGERING / self.user).exists()

    def installed(self) -> dict[str, str]:
        """Return the text of each unit that we wrote, by its name."""
        found = {
            path.name: path.read_text("utf-8")
            for path in self.folder.glob("beekeep*")
            if path.is_file()
        }
        return {name: text for name, text in sorted(found.items()) if text.startswith(_OURS)}

    def show(self, unit: str, setting: str) -> str:
        return self.systemctl("show", "--value", "--property", setting, unit).strip()

    def was_stopped(self, unit: str) -> bool:
        """Say whether someone has asked that a unit with `Restart=always` stay down."""
        state = self.show(unit, "ActiveState")
        if state == "deactivating":
            return "stop" in self.systemctl("list-jobs", "--no-legend", unit).split()
        # Stopping a frozen process also leaves it `failed`.
        gave_up = state == "failed" and self.show(unit, "ExecMainStatus") in NEEDS_A_PERSON
        return state in ("inactive", "failed") and not gave_up

    def environment_of(self, unit: str) -> dict[str, str]:
        """Return what the manager and the unit, with any drop-ins, set for its process."""
        words = shlex.split(self.systemctl("show-environment")) + shlex.split(
            self.show(unit, "Environment")
        )
        return dict(word.partition("=")[::2] for word in words)

    @property
    def needs_sudo(self) -> bool:
        """Say whether this process has to ask for root before it changes anything."""
        return self.system and os.geteuid() != 0

    def change(self, *arguments: str) -> None:
        self.systemctl(*arguments, sudo=self.needs_sudo)

    def systemctl(self, *arguments: str, sudo: bool = False) -> str:
        try:
            command = [*(["sudo"] if sudo else []), "systemctl", self.scope, *arguments]
            done = subprocess.run(command, capture_output=True, text=True, check=False)
        except OSError:
            remedy = "Without systemd, run `beekeep up` under a supervisor of your own"
            raise OperatorError(f"{command[0]} is not on PATH", remedy=remedy) from None
        if done.returncode:
            remedy = f"See why with `journalctl {self.scope} --unit 'beekeep*' --lines 50`"
            if "connect to" in done.stderr:
                remedy = "Log in as this user, by SSH and not by su, or use --system"
            said = one_line(done.stderr, 300).rstrip(".")
            raise OperatorError(
                f"`systemctl {self.scope} {arguments[0]}` failed: {said}", remedy=remedy
            )
        return done.stdout
