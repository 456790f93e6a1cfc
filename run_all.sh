#!/usr/bin/env bash
# Set up an environment, then run the study or the tests. Needs only Python 3.11 or later.
set -euo pipefail
cd "$(dirname "$0")"

usage() {
  cat <<'TEXT'
./run_all.sh --quick          every notebook on the bundled sample, into out/quick
./run_all.sh --test           lint, types and tests
./run_all.sh [NOTEBOOK...]    the study on public data, into reports (say 05, or 05_results)
TEXT
}

install() {
  if [ ! -x .venv/bin/python ]; then "${PYTHON:-python3}" -m venv .venv; fi
  export PATH="$PWD/.venv/bin:$PATH"
  local stamp
  stamp=".venv/installed-$1-$(cat pyproject.toml constraints.txt | cksum | cut -d' ' -f1)"
  if [ ! -e "$stamp" ]; then
    echo "Installing postdoc[$1] into .venv"
    python -m pip install --quiet --constraint constraints.txt --editable ".[$1]"
    touch "$stamp"
  fi
}

run_notebooks() {
  python -m postdoc_lib.study.execute "$@"
}

case "${1:-}" in
  --test)
    install study,dev
    ruff check .
    ruff format --check .
    mypy
    lint-imports
    pytest -q
    ;;
  --quick)
    install study
    run_notebooks "$@"
    echo "The sample's poster is $PWD/out/quick/poster/poster.pdf"
    ;;
  -h | --help) usage ;;
  -*)
    usage >&2
    exit 2
    ;;
  *)
    install study,bench
    run_notebooks "$@"
    ;;
esac
