"""Each file of settings is read by its real reader's grammar."""

from pathlib import Path

import pytest

from beekeep.common.errors import ConfigError
from beekeep.roster.buzz_acp.files import read_environment


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)


@pytest.mark.parametrize(
    ("line", "value"),
    [
        ("A=  two  words  ", "two  words"),
        ("  A = b", "b"),
        ("A=b # no comment", "b # no comment"),
        ("A=$HOME/`x` %h ~", "$HOME/`x` %h ~"),
        ('A=You\'re "it"', 'You\'re "it"'),
        ("A=one\\\ntwo\\\\ \\n", "onetwo\\ n"),
        ("A='one\\\ntwo'", "one\\\ntwo"),
        ('A="\\"\\$\\`\\\\ \\n one\\\ntwo\nthree"  ', '"$`\\ \\n onetwo\nthree'),
        ("A='a' \"b\" c", "abc"),
        ("A=old\n; A=comment\n#A=comment\nA=", ""),
    ],
)
def test_a_file_that_a_unit_names_has_systemds_grammar(tmp_path, line, value):
    write(tmp_path, {"a.service": "[Service]\nEnvironmentFile=a.env", "a.env": line + "\n"})

    assert read_environment(tmp_path / "a.service") == {"A": value}


@pytest.mark.parametrize(
    ("lines", "variables"),
    [
        (
            'Environment="A=b c" D=\'e f\' "G=$h 5%% 6% x"',
            {"A": "b c", "D": "e f", "G": "$h 5% 6% x"},
        ),
        (r"Environment='A=a\nb\s\x41\101\u00e9\xc3\xa9\'\\'", {"A": "a\nb AAéé'\\"}),
        ("Environment=A=1\\\n# why\n; why\nB=2", {"A": "1", "B": "2"}),
        ("# Environment=A=1 \\\nEnvironment=B=2", {"B": "2"}),
        ("Environment=A=1\nEnvironment=\nEnvironment=B=2", {"B": "2"}),
        ("EnvironmentFile=/gone\nEnvironmentFile=\nEnvironmentFile=-/gone", {}),
        ("[X-Notes]\nEnvironment=A=1", {}),
        (
            'Environment="M=a b" "MORE=--agents 2"\nExecStart=-/b --model ${M}$$ $MORE',
            {"M": "a b", "MORE": "--agents 2", "BUZZ_ACP_MODEL": "a b$", "BUZZ_ACP_AGENTS": "2"},
        ),
        ("ExecStart=:/b --model ${M}", {"BUZZ_ACP_MODEL": "${M}"}),
    ],
)
def test_a_unit_has_systemds_grammar(tmp_path, lines, variables):
    write(tmp_path, {"a.service": f"[Service]\n{lines}\n"})

    assert read_environment(tmp_path / "a.service") == variables


def test_an_instance_is_read_from_its_template_and_drop_ins(tmp_path):
    files = {
        "b@.service": "[Service]\nEnvironmentFile=%i.*.env\nWorkingDirectory=~\nExecStart=/b --old",
        "b@.service.d/1.conf": "[Service]\nEnvironment=A=unit B=template",
        "b@ada.service.d/2.conf": "[Service]\nEnvironment=B=%i\nExecStart=\nExecStart=/b",
        "ada.1.env": "A=file",
    }
    write(tmp_path, files)

    found = read_environment(tmp_path / "b@ada.service")

    assert found == {"A": "file", "B": "ada", "PWD": str(Path.home())}


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("ExecStart=/bin/sh -c '. CANARY; exec buzz-acp'", "a@.service:2 starts buzz-acp through"),
        ("Environment=A=CANARY b", "a@.service:2 is not an assignment"),
        ('Environment="A=CANARY', "not closed"),
        ("Environment=A=CANARY\\q", "escape"),
        ("EnvironmentFile=%i.env", "Name the instance"),
        ("EnvironmentFile=gone.env", "Cannot read gone.env"),
        ("EnvironmentFile=exported.env", "exported.env:1 is not an assignment"),
    ],
)
def test_a_unit_that_cannot_be_read_is_refused_without_its_text(tmp_path, line, said):
    write(tmp_path, {"a@.service": f"[Service]\n{line}\n", "exported.env": "export A=CANARY"})

    with pytest.raises(ConfigError, match=said) as raised:
        read_environment(tmp_path / "a@.service")

    assert "CANARY" not in str(raised.value)


@pytest.mark.parametrize(
    ("text", "value", "is_doubtful"),
    [
        ("A='b c'", "b c", False),
        ("A=You are a scout.", "You are a scout.", False),
        ('A=["auth","b"]', '["auth","b"]', False),
        ("export A=b #c", "b", False),
        ("A=b #c", "b", True),
        ("A=two words #c", "two words #c", True),
    ],
)
def test_a_file_on_its_own_is_read_by_the_grammar_that_fits(tmp_path, text, value, is_doubtful):
    write(tmp_path, {"a.env": text})
    remarks = []

    assert read_environment(tmp_path / "a.env", remarks.append) == {"A": value}
    assert [remark[:2] for remark in remarks] == ["A:"] * is_doubtful


@pytest.mark.parametrize("start", ["", "export "])
def test_a_command_in_a_file_is_refused_and_not_run(tmp_path, start):
    write(tmp_path, {"a.env": f"{start}A=$(touch {tmp_path}/ran)"})

    with pytest.raises(ConfigError, match=r"a\.env:1 needs a shell"):
        read_environment(tmp_path / "a.env")

    assert not (tmp_path / "ran").exists()
