"""git, for tests whose agents work in a repository."""

import subprocess


def git(folder, *arguments):
    command = ["git", "-C", folder, "-c", "user.name=t", "-c", "user.email=t@t", *arguments]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()


def repository(folder, **files):
    """Make a repository with one commit on `main`."""
    folder.mkdir()
    git(folder, "init", "-qb", "main")
    for name, text in files.items():
        (folder / name).write_text(text)
    git(folder, "add", ".")
    git(folder, "commit", "--allow-empty", "-m", "start")
    return folder
