#include "net/cadence.hpp"

#include <retick/math.hpp>

namespace retick::detail {
namespace {

/// A delay this short goes unnoticed, and spares a nearby player all corrections.
constexpr int unnoticed_delay = 2;

/// Beyond that, prediction covers this much of the way. The rest of its reach is kept for jitter.
constexpr int usual_prediction = max_predicted_ticks - 3;

/// The delay grows at once, and shrinks by one after this many ticks, so that it does not flutter.
constexpr int calm_before_shrinking = 90;

// How much of each new measurement is believed.
constexpr float ping_weight = 0.125f;
constexpr float lead_weight = 0.03f;

/// Inputs are counted in whole ticks, so a smaller lead cannot be told from none.
constexpr float harmless_lead = 1;
constexpr float slack_per_tick_of_lead = 0.02f;
constexpr float max_slack = 0.1f;

} // namespace

void Cadence::note_round_trip(Duration time) {
    constexpr float longest = 5000;
    const float sample = min(std::chrono::duration<float, std::milli>(time).count(), longest);
    // One that spans an outage says little of the next.
    ping_ = ping_ ? lerp(*ping_, min(sample, 2 * *ping_ + 50), ping_weight) : sample;
}

void Cadence::update(const Inputs& inputs, int tick_rate) {
    const float ticks_per_millisecond = static_cast<float>(tick_rate) / 1000;
    adapt_delay(inputs, ticks_per_millisecond);
    align_clock(inputs, ticks_per_millisecond);
}

void Cadence::adapt_delay(const Inputs& inputs, float ticks_per_millisecond) {
    int worst = 0;
    for (std::size_t seat = 0; seat < reports_.size(); ++seat)
        if (inputs.seats()[seat].taken && seat != inputs.own())
            worst = max(worst, own().ping + reports_[seat].ping);
    const int way = to_int(ceil(static_cast<float>(worst) / 2 * ticks_per_millisecond));
    const int wanted = min(max(min(way, unnoticed_delay), way - usual_prediction), max_delay);
    calm_ticks_ = wanted < delay_ ? calm_ticks_ + 1 : 0;
    if (wanted > delay_) ++delay_;
    if (calm_ticks_ < calm_before_shrinking) return;
    calm_ticks_ = 0;
    delay_ -= (delay_ - wanted + 1) / 2;
}

// The relay's order shows how far each player's input had got at one moment. Less their delay, and
// plus the time that it was on its way, that is the tick that they were showing.
void Cadence::align_clock(const Inputs& inputs, float ticks_per_millisecond) {
    const Inputs::Seat& mine = inputs.seats()[inputs.own().value()];
    float most = 0;
    for (std::size_t seat = 0; seat < reports_.size(); ++seat) {
        const Inputs::Seat& theirs = inputs.seats()[seat];
        if (!theirs.taken || &theirs == &mine) {
            leads_[seat] = 0;
            continue;
        }
        const Report& report = reports_[seat];
        const float lead = static_cast<float>(mine.heard - delay_ - theirs.heard + report.delay) +
                           static_cast<float>(own().ping - report.ping) / 2 * ticks_per_millisecond;
        leads_[seat] =
            lerp(leads_[seat], clamp(lead, -max_predicted_ticks, max_predicted_ticks), lead_weight);
        most = max(most, leads_[seat]);
    }
    slack_ = clamp((most - harmless_lead) * slack_per_tick_of_lead, 0, max_slack);
}

} // namespace retick::detail
