"""A sourced file is read as real shells read it, or else refused."""

import random
import subprocess

import pytest

from beekeep.roster.buzz_acp.errors import NotAnAssignment, Unreadable
from beekeep.roster.buzz_acp.shell_file import NeedsShell, read_assignments
from tests.support.tools import program

INHERITED = {"HOME": "/home/ana"}
SHELLS = ["sh", "bash"]
PIECES = [
    *(
        "a",
        "é",
        "b -",
        "-=",
        ":",
        "/",
        "#",
        " #",
        "*",
        "%",
        "!",
        ",",
        "{",
        "}",
        "[",
        "]",
        "~",
        "~/",
    ),
    *("'", '"', "\\", "\\\\", "\\\n", "\\'", '\\"', "\\$", "\\ ", "\\n", "'\\''", "\n", "\t", ";"),
    *("$", "$HOME", "${HOME}", "$V1", "${V2}"),
]


def sourced_by(shell, folder, texts):
    """Return the variables that each text sets. With no PATH, it can start no program."""
    for number, text in enumerate(texts):
        (folder / f"{number}.env").write_text(text)
    show = 'printf "%s\\0" "${V1-unset}" "${V2-unset}" "${V3-unset}"'
    script = "\n".join(f"unset V1 V2 V3; . ./{n}.env; {show}" for n in range(len(texts)))
    (folder / "all").write_text(script)
    env = {**INHERITED, "PATH": "/nonexistent"}
    done = subprocess.run(
        [program(shell), "all"], cwd=folder, env=env, capture_output=True, text=True, check=True
    )
    assert done.stderr == ""
    values = iter(done.stdout.split("\0"))
    each = ({name: next(values) for name in ("V1", "V2", "V3")} for _ in texts)
    return [{name: value for name, value in found.items() if value != "unset"} for found in each]


def random_file(rng):
    def part():
        quote = rng.choice(["", "", "'", '"'])
        return quote + "".join(rng.choices(PIECES, k=rng.randrange(4))) + quote

    return "".join(
        f"{rng.choice(['', 'export ', '  '])}V{rng.randint(1, 3)}="
        + "".join(part() for _ in range(rng.randrange(4)))
        + rng.choice(["\n", "\n", "; ", " ", " # it's so\n", "\n# so \\\n"])
        for _ in range(rng.randint(1, 3))
    )


@pytest.mark.parametrize("shell", SHELLS)
def test_whatever_is_read_has_the_value_that_a_real_shell_gives_it(tmp_path, shell):
    rng, ours = random.Random(15), {}
    for text in (random_file(rng) for _ in range(4000)):
        try:
            ours[text] = read_assignments(text, INHERITED)
        except Unreadable:
            continue

    theirs = dict(zip(ours, sourced_by(shell, tmp_path, list(ours)), strict=True))

    assert len(ours) > 1500
    assert [(t, ours[t], theirs[t]) for t in ours if ours[t] != theirs[t]] == []


@pytest.mark.parametrize("shell", SHELLS)
def test_the_usual_ways_to_write_a_value_are_all_read(tmp_path, shell):
    texts = [
        "export V1='You'\\''re a scout.'",
        'V1="Say \\"hi\\" for \\$5,\nor \\n 5$"',
        "#!/bin/sh\nset -euo nounset\nV1=a\\\nb # why\nexport V1\nset +eu",
        "V1=~/bin:~/sbin V2=$V1:${HOME}/x; V3=a#b",
        "V1=\\\n~/bin",
        "V1=a\nexport V1=b V2=$V1\nV3=c\nunset V3",
        "V1='$(not run) `nor this`' V2=",
    ]

    assert [read_assignments(t, INHERITED) for t in texts] == sourced_by(shell, tmp_path, texts)


@pytest.mark.parametrize(
    ("line", "error"),
    [
        *((f"A={value}", NeedsShell) for value in ("$(pwd)", '"$(pwd)"', "`pwd`", "$((1+1))")),
        *((f"A={value}", NeedsShell) for value in ("${B:-x}", "$UNSET", "$1", "$'\\n'", "~bo/x")),
        *((line, NotAnAssignment) for line in (". ./more.env", "A=b c", "A='b", "A=b | c", "A =b")),
    ],
)
def test_what_only_a_shell_can_work_out_is_refused_by_its_line(line, error):
    with pytest.raises(error) as raised:
        read_assignments(f"FIRST='two\nlines'\n{line}\n", INHERITED)

    assert raised.value.line == 3


def test_a_value_that_doubles_on_each_line_is_refused_before_it_fills_the_memory():
    with pytest.raises(Unreadable, match="128 KiB"):
        read_assignments("A=a\n" + "A=$A$A\n" * 60, INHERITED)
