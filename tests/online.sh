#!/usr/bin/env bash
# Plays matches between two real windows on loopback, with real key events.
set -euo pipefail
# shellcheck source=tests/display.sh
source "$(dirname "$0")/display.sh"
export SDL_AUDIO_DRIVER=dummy
declare -A process window

focus() { xdotool windowfocus --sync "${window[$1]}"; }

# place WHO X
place() {
    window[$1]=$(xdotool search --onlyvisible --pid "${process[$1]}") &&
        xdotool windowmove "${window[$1]}" "$2" 0 && focus "$1"
}

# start WHO X GAME FLAG...
start() {
    XDG_DATA_HOME=$work/$1 "$bin/$3" --renderer cpu "${@:4}" >"$1.out" 2>"$1.errors" &
    process[$1]=$!
    eventually "the $1 opens a window" place "$1" "$2"
}

ended() { ! kill -0 "${process[$1]}" 2>/dev/null; }

finish() {
    eventually "the $1 ends" ended "$1"
    wait "${process[$1]}" || fail "the $1 failed: $(<"$1.errors")"
}

# shows WHO X Y RRGGBB
shows() {
    [[ $(import -window "${window[$1]}" -crop "1x1+$2+$3" -depth 8 txt:- 2>/dev/null) == *"#$4"* ]]
}

gold=E6B300

start host 0 pong
keys F2
picture screen
keys Return
xdotool key --delay 60 --repeat 12 BackSpace
xdotool type --delay 60 127.0.0.1:0
picture address
keys Return
eventually "the screen opens a room" grep -q '^join 127.0.0.1:' host.out
keys Down Return
start guest 650 pong
keys F2 Down Down Return ctrl+v
picture lobby
keys Return
eventually "a pasted invitation starts the match" shows guest 22 40 $gold
sleep 1
xdotool keydown s
eventually "the guest's S moves the right paddle in the host's window" shows host 612 440 $gold
xdotool keyup s
focus host
xdotool keydown s
eventually "the host's S moves the left paddle in the guest's window" shows guest 22 475 $gold
xdotool keyup s
keys F2
picture pong
keys F2 Escape
finish host
eventually "the guest is told" grep -q 'ended the match\|host has left' guest.errors
picture ended
kill "${process[guest]}"
finish guest
for who in host guest; do
    "$bin/pong" --headless --replay $who/Retick/Pong/match.replay --hash >$who.hash
done
cmp host.hash guest.hash || fail "the two replays of the match differ"

start host 0 dungeon --painted --host 127.0.0.1:0 --players 1 --trace trace
eventually "the dungeon opens a room" grep -q '^join ' host.out
sleep 1
start guest 650 dungeon --join "$(cut -d ' ' -f 2 host.out)"
sleep 2
xdotool keydown w sleep 0.8 keyup w keydown Left sleep 1.1 keyup Left
picture dungeon
kill -STOP "${process[guest]}"
sleep 1
picture waiting
kill -CONT "${process[guest]}"
for who in guest host; do
    kill "${process[$who]}"
    finish $who
done
grep -qE '"walker":\{"angle":-?[1-9][^}]*\},"seat":1' trace ||
    fail "a guest who joined late never turned in the host's world"
