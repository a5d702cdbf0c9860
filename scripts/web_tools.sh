#!/usr/bin/env bash
# `web_tools.sh COMMAND...` runs a command with Emscripten at hand, for `retick ship --web`. The
# first time, it fetches Emscripten into the user's cache.
set -euo pipefail
: "${RETICK_ENVIRONMENTS:=${XDG_CACHE_HOME:-$HOME/.cache}/retick}"
# shellcheck source=scripts/environment.sh
source "$(dirname "$0")/environment.sh"
use_web_environment
export CMAKE_TOOLCHAIN_FILE=$EMSCRIPTEN/cmake/Modules/Platform/Emscripten.cmake
exec "$@"
