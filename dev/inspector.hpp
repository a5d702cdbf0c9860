// The panel that shows a running game's kinds, entities and timeline.
#pragma once

#include "workbench.hpp"

namespace retick::detail {

class Inspector {
public:
    bool open = false;

    /// Call within an ImGui frame.
    void show(Workbench& workbench, Int2 pixels, float density);

private:
    void show_kinds(Edition& edition);
    void show_entity(Workbench& workbench);

    Ref selected_;
    bool shows_shapes_ = true;
};

/// A line in a corner, or with `bad` a page over the game.
void show_message(const std::string& text, bool bad);

} // namespace retick::detail
