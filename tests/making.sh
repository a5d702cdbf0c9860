#!/usr/bin/env bash
# A maker's whole path, outside the checkout and with the system's own compiler: unpack Retick, then
# make, build, test, change, play and ship a game.
set -euo pipefail
# shellcheck source=scripts/environment.sh
source "$(dirname "$0")/../scripts/environment.sh"
work="$(mktemp -d)/café jeux"
trap 'jobs -p | xargs -r kill; rm -rf "$(dirname "$work")"' EXIT
mkdir -p "$work/unpacked"
tar -xf "$("$root/run" package | tail -n 1)" -C "$work/unpacked" --strip-components 1
mv "$work/unpacked" "$work/retick"
cd "$work"

# As a maker with nothing activated has it.
plainly() { env -i HOME="$work" LANG=C.UTF-8 PATH="$work/retick/bin:/usr/bin:/bin" "$@"; }
quietly() { "$@" >"$work/log" 2>&1 || fail "$* failed: $(tail -n 40 "$work/log")"; }
ok() { echo "ok: $*"; }

# plays PROGRAM: input changes its state, and --check finds nothing.
plays() {
    printf '0 +right\n0 +w\n' >"$work/keys.txt"
    local flags=(--headless --ticks 30 --check --hash --screenshot "$work/shot.png") idle
    idle=$(env -i "$1" "${flags[@]}")
    [[ $(env -i "$1" "${flags[@]}" --script "$work/keys.txt") != "$idle" ]] || fail "$1 takes no input"
}

for sort in arcade platformer raycast 3d; do
    quietly plainly retick new "mon $sort é" --template $sort
    quietly plainly retick test -C "mon $sort é"
    plays "mon $sort é/build/mon $sort é"
    ok "the $sort template builds, passes its test and plays"
done
quietly plainly retick new test
quietly plainly retick test -C test
plays test/build/test
plainly retick new "mon 3d é" 2>log && fail "retick new wrote over a project"
grep -q "there already" log

(cd "mon raycast é" && quietly plainly bash -e <(grep '^retick ' README.md))
mkdir friend
tar -xf "mon raycast é/build/mon raycast é-linux.tar.gz" -C friend
rm -r "mon raycast é"
mv retick away
plays "friend/mon raycast é/mon raycast é"
mv away retick
! ldd "friend/mon raycast é/mon raycast é" | grep -E "not found|$root|libSDL3.* /usr" || fail "it is not whole"
grep -qi "Sam Lantinga" "friend/mon raycast é/lib/licenses/libSDL3.txt"
ok "the README's commands ship an archive that runs with the build and Retick gone"

"$root/tests/reloading.sh" "$work"

quietly plainly PATH="$work/retick/bin:/usr/bin:/bin" RETICK_ENVIRONMENTS="$root/.env" \
    retick ship --web -C "mon arcade é"
cmake -E tar tf "mon arcade é/build/mon arcade é-web.zip" >log
grep -qx index.html log
ok "it ships for the web"

# From a git URL, with the libraries of environment.yml. Unoptimised, since that is quick to build.
quietly plainly retick new "par git"
sed -i "s|^find_package.*|include(FetchContent)\nFetchContent_Declare(retick GIT_REPOSITORY \"file://$root\" GIT_TAG $(git -C "$root" rev-parse HEAD))\nFetchContent_MakeAvailable(retick)|" "par git/CMakeLists.txt"
use_build_environment
quietly cmake -S "par git" -B "par git/build" -G Ninja -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
quietly retick/bin/retick test -C "par git"
plays "par git/build/par git"
grep -q 'ffp-contract=off.*git/main.cpp' "par git/build/compile_commands.json"
! grep -qE 'retick-src/(tests|examples|bench)' "par git/build/compile_commands.json" || fail "it builds our tests"
ok "FetchContent builds the engine alone, with its flags"
