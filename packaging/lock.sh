#!/usr/bin/env bash
# Rewrite the locked versions in packaging/requirements from pyproject.toml. Needs uv.
# Existing pins are kept unless you pass --upgrade.
set -euo pipefail
cd "$(dirname "$0")/.."
locks=packaging/requirements
compile() {
    uv pip compile --quiet --universal --python-version 3.11 --generate-hashes --no-annotate \
        --custom-compile-command packaging/lock.sh "$@"
}
compile pyproject.toml --extra dev -o $locks/dev.txt "$@"
compile pyproject.toml -c $locks/dev.txt -o $locks/app.txt "$@"
# The engine, and only what it adds: it is installed while the app is running.
grep -o 'llama-cpp-python[^"]*' pyproject.toml | compile - --no-deps -o $locks/engine.txt "$@"
grep -o '^llama-cpp-python==[^ ]*' $locks/engine.txt |
    compile - -c $locks/dev.txt --no-emit-package numpy --no-emit-package typing-extensions \
        --no-emit-package llama-cpp-python -o $locks/engine-needs.txt "$@"
# Likewise only what the bundle's build adds.
grep -o 'pyinstaller[^"]*' pyproject.toml |
    compile - -c $locks/dev.txt --no-emit-package packaging -o $locks/bundle.txt "$@"
