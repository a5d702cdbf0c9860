// Input written as text, one event to a line. docs/testing.md gives the grammar.
#pragma once

#include "host/devices.hpp"

namespace retick::detail {

class Script {
public:
    /// Adds lines whose tick 0 is `first_tick`. Throws "NAME:LINE: cause" and adds none if one is
    /// bad.
    void add(std::string_view text, std::string_view name, std::int64_t first_tick = 0);

    /// Feeds the devices everything that is due by `tick`.
    void play(std::int64_t tick, Devices& devices, Vec2 screen);

    bool finished() const { return next_ == events_.size(); }

private:
    struct Event {
        enum class Action : std::uint8_t { set, tap, point, look, wheel, type };

        std::int64_t tick = 0;
        Action action = Action::set;
        Source source{};
        int seat = 0;
        Vec2 value{};
        std::string text{};
    };

    static Event parse_line(std::string_view line);

    std::vector<Event> events_; // By tick.
    std::size_t next_ = 0;
};

} // namespace retick::detail
