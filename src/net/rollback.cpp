#include "net/rollback.hpp"

namespace retick::detail {
namespace {

/// A player cannot know whether a menu will be open when their press takes effect, so they always
/// send it, and each world drops what it would not have been given in a game on one machine.
TickInput for_menu(TickInput input, bool open) {
    if (!open)
        for (PlayerInput& player : input) player.menu = 0;
    return input;
}

} // namespace

Rollback::Rollback(const Timeline& agreed, Simulation& shown, Inputs& inputs, Confirm confirm,
                   bool menu_open)
    : agreed_(agreed), shown_(shown), inputs_(inputs), confirm_(std::move(confirm)),
      menu_open_(menu_open), shown_menu_open_(menu_open), files_(agreed.vault().changes) {
    shown_.restore(agreed_.simulation().state());
}

void Rollback::doubt() {
    if (!std::exchange(mistaken_, true)) effects_.reopen(inputs_.first());
}

void Rollback::confirm() {
    const std::int64_t tick = inputs_.first();
    const bool foreseen = !guesses_.empty();
    if (!foreseen || inputs_.at(tick) != guesses_.front()) doubt();
    if (foreseen) guesses_.erase(guesses_.begin());

    confirm_(for_menu(inputs_.confirm(), menu_open_));
    const Effects& effects = agreed_.simulation().effects();
    menu_open_ = effects.wants_menu;
    if (mistaken_ && foreseen) effects_.sift(tick, effects);
    effects_.settle(tick);

    // Saving, loading and remembering are done only here, so the shown world went on without them.
    if (agreed_.news().restarted || agreed_.vault().changes != files_) {
        files_ = agreed_.vault().changes;
        doubt();
    }
}

bool Rollback::mistaken() {
    for (std::int64_t tick = inputs_.first(); const TickInput& guess : guesses_)
        if (!mistaken_ && inputs_.at(tick++) != guess) doubt();
    return mistaken_;
}

void Rollback::correct() {
    doubt();
    mistaken_ = failed_ = false;
    shown_.restore(agreed_.simulation().state());
    shown_menu_open_ = menu_open_;
    for (std::int64_t tick = inputs_.first(); TickInput& guess : guesses_) {
        guess = inputs_.at(tick);
        run_shown(tick++, guess);
    }
}

void Rollback::predict() {
    const std::int64_t tick = present();
    run_shown(tick, guesses_.emplace_back(inputs_.at(tick)));
}

void Rollback::run_shown(std::int64_t tick, TickInput input) {
    if (failed_) return;
    try {
        shown_.tick(for_menu(input, shown_menu_open_));
        shown_menu_open_ = shown_.effects().wants_menu;
        effects_.sift(tick, shown_.effects());
    } catch (const Error&) {
        // It may never have happened. If it did, the agreed world fails too, and with a replay.
        shown_.restore(agreed_.simulation().state());
        shown_.drop_effects();
        doubt();
        failed_ = true;
    }
}

} // namespace retick::detail
