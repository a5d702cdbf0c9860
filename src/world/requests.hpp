// What a tick asks of the player's stored files. It is done once the tick is over, so a tick can be
// run again with no harm.
#pragma once

#include "assets/bytes.hpp"

#include <vector>

namespace retick::detail {

struct RaceNews {
    std::string race{}; ///< The ghost to start racing.
    bool keep_ghost = false;
    bool restarted = false; ///< By a reset or a load, which ends any race and the past.
};

/// Everything here is named by its file, as `stored_name` gives it.
struct Requests {
    struct Write {
        enum class Of : std::uint8_t { bytes, world, nothing };

        std::string name;
        Of contents;
        Bytes bytes{};
    };

    std::vector<Write> writes{};
    std::string load{};
    RaceNews news{};

    bool empty() const {
        return writes.empty() && load.empty() && news.race.empty() && !news.keep_ghost &&
               !news.restarted;
    }
};

} // namespace retick::detail
