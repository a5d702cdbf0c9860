# shellcheck shell=bash
# Sourced by the tests that play in real windows: starts a display, and goes to an empty folder.
# shellcheck source=scripts/environment.sh
source "$(dirname "$0")/../scripts/environment.sh"
work=$root/build/$(basename "$0" .sh)
export bin=$root/build/release/bin
rm -rf "$work"
mkdir -p "$work"
cd "$work" || exit

trap 'jobs -p | xargs -r kill' EXIT
Xvfb -displayfd 3 -screen 0 1300x800x24 -nolisten tcp -noreset 3>display 2>/dev/null &

# eventually DESCRIPTION COMMAND...: waits up to 20 seconds for the command to succeed.
eventually() {
    local description=$1 deadline=$((SECONDS + 20))
    shift
    while ((SECONDS < deadline)); do
        "$@" && echo "ok: $description" && return
        sleep 0.1
    done
    picture failure
    fail "never happened: $description"
}

# picture NAME: keeps the whole display, for a person to look at.
picture() { import -window root "$1.png"; }

# keys KEY...: slowly enough that each gets a frame of its own.
keys() { xdotool key --delay 250 "$@"; }

eventually "the display starts" test -s display
DISPLAY=:$(<display)
export DISPLAY SDL_VIDEO_DRIVER=x11
unset WAYLAND_DISPLAY
