#!/usr/bin/env bash
# Gradescope runs this once, as root. It installs a Python of its own with uv, so that verdicts do
# not depend on the image's. The image's python3 only downloads uv.
set -euo pipefail
cd "$(dirname "$0")"

python_version=3.15

if ! python3 -m pip --version >/dev/null 2>&1; then
    if command -v apt-get >/dev/null; then
        apt-get update
        DEBIAN_FRONTEND=noninteractive apt-get install -y python3-pip
    else
        dnf install -y python3-pip
    fi
fi

uv_directory=$(mktemp -d)
trap 'rm -rf "$uv_directory"' EXIT
python3 -m pip install --no-cache-dir --target "$uv_directory" 'uv>=0.14'
uv=("$uv_directory/bin/uv" --no-cache --no-config)

# Grading runs as the user nobody, who can neither read uv's default directory nor write bytecode.
export UV_PYTHON_INSTALL_DIR=$PWD/python UV_COMPILE_BYTECODE=1
"${uv[@]}" python install --no-bin "$python_version"
"${uv[@]}" venv --managed-python --python "$python_version" venv
"${uv[@]}" pip install --python venv/bin/python ./guesslib-*.whl
chmod -R a+rX python venv
chmod a+x . ..

# If this Python cannot pass a model solution, fail the build, and not the students.
venv/bin/guesslib solution level-2 >"$uv_directory/solution.py"
venv/bin/guesslib check level-2 "$uv_directory/solution.py"
