# Sourced by the other scripts, from the root of the checkout. Writes only to .tools and .venv.

# Sets $uv, fetching uv with Python's own installer if the machine has none.
find_uv() {
    uv=$(command -v uv) && return
    uv=$PWD/.tools/uv/bin/uv
    [ -x "$uv" ] && return
    echo "Fetching uv, the installer..." >&2
    if python3 -m venv .tools/uv >/dev/null 2>&1; then
        .tools/uv/bin/python -m pip install --quiet --disable-pip-version-check uv
    elif python3 -m pip --version >/dev/null 2>&1; then
        rm -rf .tools/uv
        python3 -m pip install --quiet --disable-pip-version-check --target .tools/uv uv
    else
        echo "This Python has neither venv nor pip. On Debian or Ubuntu: apt install python3-venv" >&2
        exit 69
    fi
}

# install_project run|dev: puts beekeep and those pinned requirements in .venv, unless they are there.
install_project() {
    local pins=requirements/$1.txt stamp=.venv/installed-$1 wanted
    wanted=$({ pwd; cat pyproject.toml "$pins"; } | cksum)
    [ -x .venv/bin/python ] && [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ] && return
    find_uv
    echo "Installing beekeep into .venv..." >&2
    # Where the machine has no such Python, uv downloads one.
    [ -x .venv/bin/python ] || "$uv" venv --quiet --clear --python '>=3.11,<3.14' .venv || {
        echo "beekeep needs Python 3.11, 3.12 or 3.13. Put one on PATH, or let uv download it." >&2
        exit 69
    }
    "$uv" pip install --quiet --python .venv --compile-bytecode --require-hashes -r "$pins"
    "$uv" pip install --quiet --python .venv --no-deps --editable .
    echo "$wanted" >"$stamp"
}
