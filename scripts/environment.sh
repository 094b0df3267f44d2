# Sourced by the other scripts: makes .venv and installs the project into it, once.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
VENV=$ROOT/.venv

fail() {
  echo "pyramid: $*" >&2
  exit 1
}

# The pinned autobahn and orjson have no wheels for 3.15. Building them takes C and Rust compilers,
# so a newer Python is used only if PYTHON asks for it.
is_suitable() {
  local newest=14
  [ -z "${PYTHON:-}" ] || newest=99
  "$1" -c "import sys; sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, $newest))" 2>/dev/null
}

find_python() {
  local name
  for name in "${PYTHON:-python3}" python3.14 python3.13 python3.12 python3.11 python3 python; do
    if is_suitable "$name"; then
      echo "$name"
      return
    fi
  done
  return 1
}

# install_project [EXTRA]: does nothing if this folder and these requirements are installed already.
install_project() {
  local extra=${1:-} wanted python
  local stamp=$VENV/.installed${extra:+-$extra}
  wanted=$({ echo "$ROOT"; cat "$ROOT/pyproject.toml" "$ROOT/constraints.txt"; } | cksum)
  if [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ] && "$VENV/bin/python" -c '' 2>/dev/null; then
    return
  fi
  if ! { is_suitable "$VENV/bin/python" && "$VENV/bin/python" -m pip --version >/dev/null 2>&1; }; then
    python=$(find_python) ||
      fail "Python 3.11 to 3.14 is needed, and none was found. To try a newer one, name it in PYTHON."
    "$python" -m venv --clear "$VENV" >/dev/null ||
      fail "Could not make $VENV. On Debian or Ubuntu, run: sudo apt-get install python3-venv"
  fi
  echo "Installing into .venv. This happens once." >&2
  local install=("$VENV/bin/python" -m pip install --quiet --no-compile --disable-pip-version-check
    --constraint "$ROOT/constraints.txt")
  # The pip that comes with Python 3.11 takes twice as long over the rest.
  { "${install[@]}" pip && "${install[@]}" --editable "$ROOT${extra:+[$extra]}"; } >"$VENV/install.log" 2>&1 ||
    { tail -n 20 "$VENV/install.log" >&2; fail "The installation failed. All of its output is in .venv/install.log."; }
  echo "$wanted" | tee "$VENV/.installed" >"$stamp"
}
