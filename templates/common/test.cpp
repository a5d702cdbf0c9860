// Plays the game with no window. `retick test` runs this.
#include "main.cpp" // NOLINT(*-suspicious-include)

#include <retick/playtest.hpp>

#include <cstdio>

// NOLINTNEXTLINE(*-exception-escape): one that escapes fails the test, as it should.
int main() {
    Playtest game({.check = true});
    game.the<Player>().body.pos = game.the<Coin>().body.pos;
    game.step(2);
    if (game.the<Player>().score == 1) return 0;
    std::puts("touching a coin should score one");
    return 1;
}
