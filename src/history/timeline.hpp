// A simulation with what happens between its ticks: saving, loading, remembering and rewinding.
#pragma once

#include "history/past.hpp"
#include "history/save.hpp"
#include "history/step.hpp"
#include "history/vault.hpp"

namespace retick::detail {

class Timeline {
public:
    /// Throws if the start has a save that cannot be loaded. The pack and the storage, if there is
    /// one, must outlive it.
    Timeline(const GameDefinition& game, const Pack& pack, const Start& start,
             Storage* storage = nullptr, Vault::Witness witness = {});

    /// What a player who gives this input gets.
    Step step_for(const TickInput& input) const;

    void run(const Step& step);

    /// Goes on from a save, as `load_save` does.
    std::vector<std::string> load(BytesView save, LoadHooks hooks = LoadHooks::apply);

    /// All that later steps depend on.
    struct Moment {
        Frozen state;
        Past past;
        Files changes;
    };

    /// Shares what it can with an earlier one.
    Moment moment(const Frozen& earlier = {}) const;
    void return_to(const Moment& moment);

    Simulation& simulation() { return simulation_; }
    const Simulation& simulation() const { return simulation_; }
    Vault& vault() { return vault_; }
    const Vault& vault() const { return vault_; }
    Past& past() { return past_; }

    /// What the last step, or the start, means for a race.
    const RaceNews& news() const { return news_; }

    /// The most memory for the past. It begins as the game's settings say.
    std::size_t budget;

    /// Takes the place of `Simulation::tick`, as `--check` does.
    std::function<void(Simulation&, const TickInput&)> tick;

private:
    void settle();
    void write(const Requests::Write& request);
    void load_slot(const std::string& name);
    void take_news(const RaceNews& news);
    State thaw(const Frozen& frozen);

    Vault vault_;
    Simulation simulation_;
    std::uint32_t rewind_bit_ = 0; // Of the buttons.
    Past past_;
    std::optional<Layout> layout_;
    RaceNews news_;
};

} // namespace retick::detail
