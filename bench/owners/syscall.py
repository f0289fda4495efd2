"""Adds part of a getppid() system call to xv6-riscv, and asks for the rest, beside co-change alone.

Run: .venv/bin/python bench/owners/syscall.py XV6_REPO
"""

import sys

from baselines import CoChange
from replay import replaying

# For each file: the text to add, and the last line to add it after, or None for the end.
PARTS = {
    "kernel/proc.c": ("\nint\ngetppid(void)\n{\n  return myproc()->parent->pid;\n}\n", None),
    "kernel/sysproc.c": (
        "\nuint64\nsys_getppid(void)\n{\n  return myproc()->parent->pid;\n}\n",
        None,
    ),
    "kernel/defs.h": ("int getppid(void);\n", "procdump("),
    "kernel/syscall.h": ("#define SYS_getppid 99\n", None),
    "kernel/syscall.c": ("[SYS_getppid] sys_getppid,\n", "[SYS_close]"),
    "user/user.h": ("int getppid(void);\n", "int uptime("),
    "user/usys.pl": ('entry("getppid");\n', None),
}
WIRING = [path for path in PARTS if path not in ("kernel/proc.c", "kernel/defs.h")]
HALVES = (
    ["kernel/proc.c"],
    ["kernel/proc.c", "kernel/defs.h"],
    ["kernel/sysproc.c"],
    ["kernel/sysproc.c", "kernel/syscall.h", "kernel/syscall.c"],
    ["user/user.h", "user/usys.pl"],
    WIRING,
)


def add(path, text, after):
    lines = path.read_text().splitlines(keepends=True)
    at = max(n for n, line in enumerate(lines, 1) if after is None or after in line)
    path.write_text("".join([*lines[:at], text, *lines[at:]]))


def main():
    with replaying(sys.argv[1]) as replay:
        baseline = CoChange()
        for commit in replay.commits:
            baseline.learn(commit)
        existing = set(replay.git("ls-files").splitlines())
        for done in HALVES:
            replay.git("reset", "--quiet", "--hard")
            for path in done:
                add(replay.clone / path, *PARTS[path])
            suspects = replay.index().check("HEAD", files=100).files
            rankings = {
                "check": [suspect.path for suspect in suspects],
                "co-change": [*dict.fromkeys(p for _, _, p in baseline.rules(set(done), existing))],
            }
            print(f"Done in {', '.join(done)}")
            for name, ranking in rankings.items():
                ranks = sorted(ranking.index(p) + 1 for p in WIRING if p in ranking)
                print(f"  {name} ranks the {len(set(WIRING) - set(done))} missing files at {ranks}")
            print(f"  check warns of {[suspect.path for suspect in suspects if suspect.warn]}")


if __name__ == "__main__":
    main()
