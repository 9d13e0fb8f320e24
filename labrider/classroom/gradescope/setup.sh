#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the autograder's image.
set -euo pipefail
root="${AUTOGRADER_ROOT:-/autograder}"
umask 022

if ! python3 -c 'import ensurepip' 2>/dev/null; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y python3 python3-venv
fi

if python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
    python3 -m venv "$root/venv"
else
    # Ubuntu 22.04 has Python 3.10. uv fetches a newer one, into a folder that any user can read.
    python3 -m venv "$root/uv"
    "$root/uv/bin/pip" install --quiet uv
    UV_PYTHON_INSTALL_DIR="$root/python" "$root/uv/bin/uv" venv --seed --python 3.12 "$root/venv"
fi

"$root/venv/bin/python" -m pip install --quiet -r "$root/source/requirements.txt"
"$root/venv/bin/python" -m compileall -q "$root/source/library"
