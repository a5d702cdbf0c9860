#!/usr/bin/env bash
# Formatting and lint for all code, tests included.
set -euo pipefail
# shellcheck source=scripts/environment.sh
source "$(dirname "$0")/environment.sh"
cd "$root"
use_build_environment
use_web_environment
ensure_environment checks .ci/environment.yml
tools=$root/.env/checks/bin

tracked() { git ls-files -z --cached --others --exclude-standard -- "$@"; }

tracked '*.cpp' '*.hpp' | xargs -0 "$tools/clang-format" --dry-run --Werror
tracked run .ci/run '*.sh' | xargs -0 "$tools/shellcheck" --external-sources
"$tools/ruff" check --quiet --no-cache --line-length 100 --select E,F,W,I,B,UP,SIM .
"$tools/ruff" format --quiet --no-cache --line-length 100 --check scripts
"$tools/mypy" --strict --no-error-summary --cache-dir build/mypy scripts

"$tools/biome" ci --error-on-warnings --colors=off
"$tools/node" .env/checks/lib/node_modules/typescript/bin/tsc --project web

build release bench
"$tools/python" scripts/tidy.py "$tools/clang-tidy" "$@"
