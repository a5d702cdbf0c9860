// A relay and its players on a network that exists only in memory, with a clock of its own.
#pragma once

#include "net/peer.hpp"
#include "net/relay.hpp"

#include <deque>
#include <queue>
#include <random>

namespace retick::detail {

using namespace std::chrono_literals;

/// What happens to packets, each way, between one machine and the relay.
struct Weather {
    Duration round_trip = 20ms;
    Duration jitter{}; ///< Each packet takes up to this much more or less, so they change places.
    double loss = 0;
    double doubling = 0;
};

inline constexpr Weather storm{150ms, 30ms, 0.1, 0.05};

class Network {
public:
    static constexpr Duration frame = Duration(1s) / 60;

    /// One machine's line.
    struct Line {
        Address address;
        Weather weather;
        std::deque<Bytes> inbox{};
        std::size_t bytes_up = 0; ///< With what IPv4 and UDP add.
        std::function<void(BytesView packet, bool up)> tap{};
    };

    explicit Network(std::uint64_t seed = 1, std::size_t rooms = Relay::default_rooms)
        : random(seed),
          relay(
              rooms, [this](const Address& to, BytesView packet) { post(to.port, packet, false); },
              std::mt19937_64(seed)) {}

    Line& add_line(const Weather& weather) {
        const auto number = static_cast<std::uint16_t>(lines_.size());
        return lines_.emplace_back(Line{
            {{0x20, 1, 0xd, 0xb8, 0, 0, 0, static_cast<std::uint8_t>(number)}, number}, weather});
    }

    std::unique_ptr<Wire> wire_for(Line& line) { return std::make_unique<LineWire>(*this, line); }

    /// Calls `work` once a frame, until it is false. No two machines' frames quite keep step.
    void every_frame(std::function<bool()> work, double drift = 0) {
        const auto period = std::chrono::duration_cast<Duration>(frame * (1 + drift));
        frames_.push_back({now + Duration(random() % frame.count()), period, std::move(work)});
    }

    void run(Duration time) {
        run_until([] { return false; }, time);
    }

    /// False if it never happened.
    template <class Done> bool run_until(Done&& done, Duration most = 30s) {
        for (const Duration end = now + most; now < end; now += 2ms) {
            for (; !flying_.empty() && flying_.top().arrives <= now;) {
                const Flight flight = flying_.top();
                flying_.pop();
                deliver(flight);
            }
            relay.update(now);
            for (Frames& frames : frames_)
                if (frames.next <= now)
                    frames.next = frames.work() ? frames.next + frames.period : Duration::max();
            if (done()) return true;
        }
        return false;
    }

    Duration now{};
    std::mt19937_64 random;
    Relay relay;

private:
    struct Flight {
        Duration arrives;
        std::size_t line;
        bool up;
        Bytes packet;

        bool operator<(const Flight& other) const { return arrives > other.arrives; }
    };

    struct Frames {
        Duration next;
        Duration period;
        std::function<bool()> work;
    };

    class LineWire final : public Wire {
    public:
        LineWire(Network& network, Line& line) : network_(network), line_(line) {}

        void send(BytesView packet) override { network_.post(line_.address.port, packet, true); }
        bool receive(Bytes& packet) override {
            if (line_.inbox.empty()) return false;
            packet = std::move(line_.inbox.front());
            line_.inbox.pop_front();
            return true;
        }
        bool wait(Duration /*most*/) override { return false; }

    private:
        Network& network_;
        Line& line_;
    };

    double unit() { return static_cast<double>(random() >> 11) * 0x1p-53; }

    void post(std::size_t number, BytesView packet, bool up) {
        constexpr std::size_t headers = 28;
        Line& line = lines_.at(number);
        if (up) line.bytes_up += packet.size() + headers;
        const Weather& weather = line.weather;
        for (int copies = unit() < weather.doubling ? 2 : 1; copies > 0; --copies) {
            const auto off =
                std::chrono::duration_cast<Duration>(weather.jitter * (2 * unit() - 1));
            if (unit() >= weather.loss)
                flying_.push({now + weather.round_trip / 2 + off, number, up, Bytes(packet)});
        }
    }

    void deliver(const Flight& flight) {
        Line& line = lines_[flight.line];
        if (line.tap) line.tap(flight.packet, flight.up);
        if (flight.up)
            relay.receive(line.address, flight.packet, now);
        else
            line.inbox.push_back(flight.packet);
    }

    std::deque<Line> lines_;
    std::priority_queue<Flight> flying_;
    std::deque<Frames> frames_;
};

/// A player with no game, who changes keys ten times a second and notes what is confirmed.
class Bot {
public:
    /// A code of zero opens a room for `players`.
    Bot(std::unique_ptr<Wire> own_wire, std::uint64_t code, std::size_t players = 2)
        : wire(std::move(own_wire)), peer(*wire, code, 7) {
        if (code == 0) peer.send(Message::Sort::terms, numbers_body({players}) + "terms");
    }

    void frame(Duration now) {
        Inputs& inputs = peer.inputs;
        peer.receive(now);
        if (peer.terms && !std::exchange(begun_, true)) {
            inputs.begin(0, {});
            if (peer.under_way)
                peer.send(Message::Sort::want_snapshot);
            else
                peer.send(Message::Sort::ready, numbers_body({0}));
        }
        if (peer.snapshot_wanted) peer.send_snapshot(world);
        if (inputs.own()) play(inputs, inputs.seats()[*inputs.own()].next);
        peer.flush();
    }

    static std::uint32_t keys(std::size_t seat, std::int64_t tick) {
        return static_cast<std::uint32_t>(tick / 6 + static_cast<std::int64_t>(seat)) % 4;
    }

    std::unique_ptr<Wire> wire;
    Peer peer;
    Bytes world = "world";
    bool withholds = false;
    int wrong_inputs = 0; ///< Confirmed ones that are not what a bot in that seat sends.

private:
    void play(Inputs& inputs, std::int64_t next) {
        constexpr int reach = 20;
        if (next - inputs.first() < reach && !withholds)
            peer.send_input({.playing = true, .down = keys(*inputs.own(), next)});
        while (inputs.first() < inputs.known()) {
            const std::int64_t tick = inputs.first();
            for (std::size_t seat = 0; const PlayerInput& input : inputs.confirm()) {
                wrong_inputs += input.playing && input.down != keys(seat, tick) ? 1 : 0;
                ++seat;
            }
            if (tick % hash_interval == 0)
                peer.send(Message::Sort::hash,
                          numbers_body({static_cast<std::uint64_t>(tick), 0xfedcba98}));
        }
    }

    bool begun_ = false;
};

} // namespace retick::detail
