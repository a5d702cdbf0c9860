#!/usr/bin/env bash
# `reloading.sh FOLDER`, where FOLDER/retick is installed: edits a running game 20 times.
set -euo pipefail
# shellcheck source=scripts/environment.sh
source "$(dirname "$0")/../scripts/environment.sh"
cd "$1"
retick/bin/retick new reloaded >/dev/null
cd reloaded
trap 'jobs -p | xargs -r kill' EXIT

# write EDITION [STATEMENT]: each edition has other fields, in another order, and logs what it holds.
write() {
    local before='' after=''
    (($1 % 2 == 0)) && before="double extra_$1 = 0; std::string words = \"$1\";"
    (($1 % 3 == 0)) && after="std::vector<Vec2> trail_$1{};"
    cat >main.cpp <<GAME
#include <retick/retick.hpp>
using namespace retick;
struct Mote { $before int born = 0; $after };
struct Root {
    $before $([[ $1 -lt 10 ]] && echo int || echo std::int64_t) count = 0; $after Ref first;
    void update(World& w) {
        ${2:-}
        if (count++ == 0) first = w.spawn(Mote{.born = $1});
        if (count % 5 == 0)
            w.log("edition $1 of ", w.get<Mote>(first)->born, count == w.tick() + 1 ? " whole " : " broken ", w.text("note.txt"));
    }
};
RETICK_GAME(<Root, Mote>({.size = {64, 64}}))
GAME
}

awaits() {
    local deadline=$((SECONDS + 60))
    until grep -q "$1" ../dev.log; do
        ((SECONDS < deadline)) || fail "retick dev never said \"$1\": $(tail -n 20 ../dev.log)"
        sleep 0.05
    done
}

write 1
printf one >assets/note.txt
: >../dev.log
env -i HOME="$1" PATH=/usr/bin:/bin SDL_VIDEO_DRIVER=offscreen SDL_AUDIO_DRIVER=dummy \
    ../retick/bin/retick dev --renderer cpu >../dev.log 2>&1 &
awaits "edition 1 of 1 whole one"
for edition in {2..21}; do
    case $edition in
    5) write "$edition" 'no_such_name();' && awaits "main.cpp:.*no_such_name" ;;
    9) write "$edition" 'count = 999; *static_cast<volatile int*>(nullptr) = 1;' && awaits "crashed (Segmentation" ;;
    13) write "$edition" 'count = 999; w.asset("absent.png");' && awaits 'no asset named "absent.png"' ;;
    17) printf two >assets/note.txt && awaits "edition 16 of 1 whole two" ;;
    *) write "$edition" && awaits "edition $edition of 1 whole" ;;
    esac
done
! grep -E "broken|of [2-9]" ../dev.log || fail "the state was lost"
echo "ok: the state survives 20 edits, among them a compile error, a crash and an asset"
