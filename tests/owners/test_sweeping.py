import subprocess
import sys

from tests.support.tools import PATIENCE_S, clean_env

# Tiny pages and buffers give 15 files the merges that otherwise take a large repository.
SWEEPS = """
import sys, tempfile
from pathlib import Path
from beekeep.owners.graph import postings
from beekeep.owners.graph.facts import Facts
from beekeep.owners.graph.store import Store

terms = " ".join(f"w{n}_1" for n in range(1000))
paths = [str(n) for n in range(15)]
for _ in range(30):
    store = Store(Path(tempfile.mkdtemp(dir=sys.argv[1])))
    store.rows("INSERT INTO file_terms (file_terms, rank) VALUES ('pgsz', 64), ('hashsize', 1)")
    store.put([(Facts(path, "text", 1000, 1000, terms), 1) for path in paths])
    store.remove(paths)
    postings.sweep(store)
    print(store.rows("SELECT count(*) FROM file_postings")[0][0])
    store.db.close()
"""


def test_a_sweep_that_sets_off_merges_leaves_no_token_and_corrupts_no_memory(tmp_path):
    """glibc is told to overwrite what is freed, so that a later use of it ends in a crash."""
    strict = "glibc.malloc.perturb=165:glibc.malloc.tcache_count=0"
    env = clean_env(tmp_path / "home", GLIBC_TUNABLES=strict)
    command = [sys.executable, "-P", "-c", SWEEPS, tmp_path]

    done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=PATIENCE_S)

    assert (done.returncode, done.stdout.split()) == (0, ["0"] * 30), done.stderr
