#!/usr/bin/env bash
# Records 10,000 ticks of each game, and replays them under other compilers, optimisation levels and
# processors. Every build must end on the same hash and the same bytes of a save, and reach that hash
# from a save that this machine made half way too.
set -euo pipefail
# shellcheck source=scripts/environment.sh
source "$(dirname "$0")/../scripts/environment.sh"
cd "$root"
use_build_environment
ensure_environment checks .ci/environment.yml
build release
work=build/platforms
mkdir -p $work

# Each is a name, a game and the game's options.
runs=("pong pong" "room platformer --level room" "levels platformer --level 1" "dungeon dungeon" "melee melee")

# A save holds no keys and no past, so none is down half way, and none rewinds after that.
awk 'BEGIN {
    count = split("left right right up down w s space c f5 f9 r", keys)
    for (tick = 0; tick < 10000; tick += 1 + int(rand() * 12)) {
        key = keys[1 + int(rand() * (tick < 4990 ? count : count - 1))]
        if (tick < 4990 || tick >= 5000) print tick, (rand() < (key == "r" ? 0.2 : 0.5) ? "+" : "-") key
    }
    for (key = 1; key <= count; ++key) print 4990, "-" keys[key]
}' | sort -sn >$work/keys.txt
awk '$1 >= 5000 { print $1 - 5000, $2 }' $work/keys.txt >$work/later.txt

for run in "${runs[@]}"; do
    read -ra words <<<"$run"
    name=${words[0]} game=${words[1]}
    play=("build/release/bin/$game" --headless --seed 7 "${words[@]:2}")
    "${play[@]}" --ticks 10000 --script $work/keys.txt --hash --record "$work/$name.replay.gz" \
        --save "$work/$name.save.gz" >"$work/$name.hash"
    "${play[@]}" --ticks 5000 --script $work/keys.txt --save "$work/$name.half"
    "${play[@]}" --ticks 5000 --script $work/later.txt --load "$work/$name.half" \
        --record "$work/$name.resumed.gz"
    gzip -df "$work/$name".{replay,save,resumed}.gz
    : >"$work/$name.pack"
    assets=examples/$game/assets
    [[ ! -d $assets ]] || build/release/bin/retick pack "$assets" "$work/$name.pack"
done

# check NAME COMPILER FLAGS [EMULATOR]
check() {
    local folder=$work/$1 emulator=("${@:4}") cross=()
    [[ $# -eq 3 ]] || cross=(-DCMAKE_SYSTEM_NAME=Linux -DCMAKE_EXE_LINKER_FLAGS=-static)
    cmake -S . -B "$folder" -G Ninja --log-level=WARNING -DRETICK_PORTABLE_ONLY=ON "${cross[@]}" \
        -DCMAKE_CXX_COMPILER="$2" -DCMAKE_CXX_FLAGS="$3" -DCMAKE_COMPILE_WARNING_AS_ERROR=ON >/dev/null
    cmake --build "$folder" --parallel "$(getconf _NPROCESSORS_ONLN)" -- --quiet
    "${emulator[@]}" "$folder/bin/arithmetic" >/dev/null || fail "$1: arithmetic differs"
    for run in "${runs[@]}"; do
        read -r name game _ <<<"$run"
        replayer=("${emulator[@]}" "$folder/bin/$game" "$work/$name.pack")
        hash=$("${replayer[@]}" "$work/$name.replay" "$folder/$name.save")
        [[ $hash == "$(<"$work/$name.hash")" ]] || fail "$1: $name ends on another hash"
        cmp "$work/$name.save" "$folder/$name.save" || fail "$1: $name saves other bytes"
        [[ $("${replayer[@]}" "$work/$name.resumed") == "$hash" ]] ||
            fail "$1: $name goes on from a save to another hash"
        echo "$1: $name $hash"
    done
}

clang=$root/.env/checks/bin/clang++
# With the release build, each compiler is tried where it could fuse a multiply and an add.
check gcc-O0 "$CXX" -O0
check clang-O3-native "$clang" "-O3 -march=native"
check gcc12-arm64 aarch64-linux-gnu-g++ "-O2 -Wno-psabi" qemu-aarch64

# The simulation must not so much as link to what could make it differ.
forbidden='^(a?(sin|cos|tan)h?|atan2|sincos|exp2?|log(2|10)?|pow|hypot|cbrt|fma)[fl]?$'
forbidden+='|^(rand|time|clock|clock_gettime|getenv|f?open|pthread_create)$|chrono|random_device'
if nm -u -j build/release/src/libretick_simulation.a | grep -E "$forbidden"; then
    fail "the simulation calls the functions above"
fi
