"""git, for tests whose agents work in a repository."""

import os
import subprocess


def git(folder, *arguments, **env):
    command = ["git", "-C", folder, "-c", "user.name=t", "-c", "user.email=t@t", *arguments]
    done = subprocess.run(command, check=True, capture_output=True, text=True, env=os.environ | env)
    return done.stdout.strip()


def repository(folder, **files):
    """Make a repository with one commit on `main`."""
    folder.mkdir()
    git(folder, "init", "-qb", "main")
    for name, text in files.items():
        (folder / name).write_text(text)
    git(folder, "add", ".")
    git(folder, "commit", "--allow-empty", "-m", "start", GIT_COMMITTER_DATE="2020-01-01T00:00Z")
    return folder
