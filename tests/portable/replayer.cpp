// A game's main function with no window and no library, for other compilers and processors.
// `PROGRAM PACK REPLAY [SAVE]` plays the replay, prints the hash and saves the world. Neither the
// replay nor the save is compressed.
#include "history/hash.hpp"
#include "host/session.hpp"

#include <fstream>
#include <iostream>
#include <sstream>

namespace {

std::string contents(const char* path) {
    std::ostringstream bytes;
    bytes << std::ifstream(path, std::ios::binary).rdbuf();
    return bytes.str();
}

} // namespace

int main(int argc, char** argv) {
    using namespace retick::detail;
    if (argc != 3 && argc != 4) return 2;
    try {
        const retick::GameDefinition game = retick::this_game();
        const Pack pack(contents(argv[1]));
        Session session(game, pack, {.replay = ReplayReader(contents(argv[2]), game)});
        while (!session.over()) session.tick();
        std::cout << "hash " << hash_text(hash_state(session.simulation().state())) << '\n';
        if (argc == 4) std::ofstream(argv[3], std::ios::binary) << session.save(argv[3]);
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
