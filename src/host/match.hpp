// A run that is played with other machines: getting into a room, keeping step, and how it ends.
#pragma once

#include "host/flags.hpp"
#include "host/pacer.hpp"
#include "net/peer.hpp"
#include "net/rollback.hpp"
#include "net/terms.hpp"

namespace retick::detail {

class Run;

class Match {
public:
    /// Why it is over.
    struct Outcome {
        std::string text{};
        bool failed = false;
        bool quits = false; ///< The program has done what it was asked to, and should end.
    };

    /// Begins to connect. A host gives the start; a guest learns it. Throws if an address is bad.
    Match(Run& run, const OnlineFlags& asked, Start start);
    Match(const Match&) = delete;
    Match& operator=(const Match&) = delete;
    ~Match();

    /// Hears the others, runs the ticks that have come due, and answers.
    void advance(Duration now);

    /// The same with no clock: it runs all the ticks that it can. If there are none it sleeps a
    /// little, and is false where it cannot.
    bool hurry();

    /// What there has been to hear and see in the last `advance`, if any tick came due in it.
    const Effects* effects() const { return effects_; }
    float blend() const { return stalled_since_ || !pacer_ ? 1 : pacer_->blend(); }

    /// How far this player has moved the mouse in input that has yet to take effect.
    Vec2 delayed_look() const;

    /// Whether this machine has a seat, and its ticks are running.
    bool playing() const { return rollback_ && peer_->inputs.own() && !outcome_; }

    /// Whether the run has ever been this match's world.
    bool began() const { return began_; }

    /// What others need in order to join. Empty until the room is open.
    const std::string& invitation() const { return invitation_; }

    /// What it is waiting for, once that has lasted long enough to be worth saying.
    std::string waiting_for() const;

    const Peer& peer() const { return *peer_; }
    const Rollback* rollback() const { return rollback_ ? &*rollback_ : nullptr; }
    const std::optional<Outcome>& outcome() const { return outcome_; }

    /// While a screen of the engine's has the devices, this player stands still.
    bool hands_off = false;

    // The game has asked for one of those screens on this player's behalf. The host clears them.
    bool opens_options = false;
    bool opens_online = false;

private:
    /// A confirmed state, kept until its hash can no longer be disputed.
    struct Checkpoint {
        std::int64_t tick = -1;
        State state;
    };

    void connect();
    void listen(Duration now);
    void take_refusal(Refusal refusal);
    void take_terms();
    void take_snapshot();
    void begin(const Start& start, const MatchSnapshot& snapshot);
    void give_snapshot();
    void conclude();
    std::string keep_evidence();
    void end(std::string text, bool failed);

    void exchange(Duration now, bool paced);
    void follow();
    void step(bool drawn);
    void confirm_until(std::int64_t tick);
    void confirm(const TickInput& input);
    PlayerInput sample(std::int64_t tick);
    bool was_asked_here(const TickInput& input) const;

    Run& run_;
    Route route_;
    std::optional<Start> own_start_; // A host's, until the room is open.
    int players_;
    std::optional<Peer> peer_;
    std::optional<Rollback> rollback_;
    std::optional<Outcome> outcome_;
    std::string invitation_;
    bool began_ = false;
    bool has_terms_ = false;
    bool said_ready_ = false;
    std::size_t seat_ = 0; // The one to ask for on coming back.
    int comebacks_ = 0;
    std::int64_t last_tick_;

    std::optional<Pacer> pacer_;
    Duration now_{};
    Duration slipped_{}; // The time that has been left out, to let others catch up.
    Duration tick_cost_{};
    std::optional<Duration> stalled_since_;
    const Effects* effects_ = nullptr;

    /// Nobody can confirm further than another's input, which is this far past their last hash.
    std::array<Checkpoint, (max_predicted_ticks + Cadence::max_delay + 1) / hash_interval + 2>
        checkpoints_;
};

} // namespace retick::detail
