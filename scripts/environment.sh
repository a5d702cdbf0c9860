# shellcheck shell=bash
# Sourced by ./run and its scripts: makes the conda-forge environments and builds with them.

root=$(cd -P "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
environments=${RETICK_ENVIRONMENTS:-$root/.env}

fail() {
    echo "run: $*" >&2
    exit 1
}

# ensure_environment NAME FILE: makes .env/NAME from FILE, unless it was made from that already.
ensure_environment() {
    local prefix=$environments/$1 file=$root/$2 wanted
    wanted=$(echo "$prefix" && cat "$file") # An environment cannot be moved.
    [[ -f $prefix/made-from && $(<"$prefix/made-from") == "$wanted" ]] && return
    local create
    if command -v micromamba >/dev/null; then
        create=(micromamba create --yes)
    elif command -v mamba >/dev/null; then
        create=(mamba env create --yes)
    elif command -v conda >/dev/null; then
        create=(conda env create)
    else
        fail "needs micromamba, mamba or conda to fetch the compiler and libraries;" \
            "to get one, see https://mamba.readthedocs.io (Micromamba Installation)"
    fi
    echo "Installing $2 in $prefix" >&2
    rm -rf "$prefix"
    "${create[@]}" --quiet --prefix "$prefix" --file "$file" >&2 || fail "could not install $2"
    echo "$wanted" >"$prefix/made-from"
}

use_build_environment() {
    ensure_environment build environment.yml
    export PATH=$environments/build/bin:$PATH
    export CMAKE_PREFIX_PATH=$environments/build
    export CXX=$environments/build/bin/g++
    export CMAKE_CXX_COMPILER_LAUNCHER=ccache
}

# build PRESET [TARGET...]
build() {
    local folder=$root/build/$1 preset=$1
    shift
    [[ -f $folder/build.ninja ]] || cmake -S "$root" --preset "$preset" --log-level=WARNING >&2
    cmake --build "$folder" --parallel "$(getconf _NPROCESSORS_ONLN)" --target "${@:-all}" >&2
}

# Call after use_build_environment. Its compiler stays off the path, where it would hide that one.
use_web_environment() {
    ensure_environment web web/environment.yml
    ensure_environment binaryen web/binaryen.yml
    export PATH=$PATH:$environments/web/bin EM_BINARYEN_ROOT=$environments/binaryen
    EMSDK_PYTHON=$environments/web/bin/python3
    EMSCRIPTEN=$(dirname "$(readlink -f "$environments/web/bin/emcc")")
    export EMSDK_PYTHON EMSCRIPTEN EMCC_SKIP_SANITY_CHECK=1
}

# What drives the browser, and the peer in its benchmark. Call after use_web_environment.
use_node_packages() {
    local folder=$root/tests/web
    [[ $folder/node_modules -nt $folder/package.json ]] && return
    npm install --prefix "$folder" --no-package-lock --no-audit --no-fund --ignore-scripts >&2
    touch "$folder/node_modules"
}
