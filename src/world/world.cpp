// The public face of a `Simulation`.
#include "collide/queries.hpp"
#include "world/maps.hpp"
#include "world/simulation.hpp"

#include <limits>

namespace retick {
namespace {

/// Well past any real chain of entities that spawn others, and well short of the stack's end.
constexpr int max_start_depth = 256;

int ticks_in(float seconds, int tick_rate) {
    constexpr int far_future = std::numeric_limits<int>::max() / 2; // Leaves room to add the clock.
    return clamp(to_int(seconds * static_cast<float>(tick_rate) + 0.5f), 1, far_future);
}

int frames_played(const Sprite& sprite, int tick, int tick_rate) {
    const double frames =
        (static_cast<double>(tick) - sprite.started) * sprite.animation.fps / tick_rate;
    return frames > 0 ? static_cast<int>(min(frames, 1e9)) : 0;
}

} // namespace

World::World(detail::Simulation& simulation, detail::Store& store, int tick_rate)
    : dt(1 / static_cast<float>(tick_rate)), simulation_(simulation), store_(store) {}

void World::start(Ref entity) {
    const detail::Place place = store_.place(entity.slot);
    if (simulation_.bodies_.any_in(place.kind())) simulation_.bodies_.add(place);
    const detail::Kind& kind = store_.pools()[place.kind()].kind();
    if (kind.start == nullptr) return;
    if (++simulation_.start_depth_ > max_start_depth)
        throw Error(join(detail::type_name(kind.type->signature),
                         "::start keeps spawning: start "
                         "hooks nest at most ",
                         max_start_depth, " deep"));
    kind.start(store_.entity(place).data, *this);
    --simulation_.start_depth_;
    simulation_.bodies_.refresh(place);
}

void World::remove(Ref entity) {
    if (alive(entity)) simulation_.remove(entity.slot);
}

Ref World::owner(const void* part) const {
    const detail::Place place = simulation_.owners_.find(part).place;
    return store_.ref(store_.pools()[place.kind()].slot(place.index()));
}

void World::load(Tilemap& map, Asset level) { map = tilemap_of(simulation_.pack_, level); }

void World::reset() { simulation_.resetting_ = true; }

Hit World::move(Body& body, Response response) {
    // Dividing keeps round speeds exact, which multiplying by a rounded `dt` would not.
    return move_by(body, body.vel / static_cast<float>(simulation_.game_.settings.tick_rate),
                   response);
}

Hit World::move_by(Body& body, Vec2 offset, Response response) {
    const auto id = simulation_.bodies_.proxy_of(body);
    return id == detail::no_proxy ? Hit{} : simulation_.mover_.move(id, body, offset, response);
}

void World::place(Body& body, Vec2 pos) {
    body.pos = pos;
    const auto id = simulation_.bodies_.proxy_of(body);
    if (id == detail::no_proxy) return;
    simulation_.bodies_.refresh(id, body);
    simulation_.effects_.teleported.push_back(simulation_.bodies_.proxy(id).slot);
}

Hit World::raycast(Vec2 from, Vec2 to, Filter filter) const {
    return detail::cast_ray(simulation_.bodies_, from, to, filter);
}

Found World::overlapping(Rect area, Filter filter) const {
    Found found(simulation_.spare_lists_);
    detail::find_overlapping(simulation_.bodies_, area, filter, found.refs_);
    return found;
}

Found World::at(Vec2 point, Filter filter) const {
    Found found(simulation_.spare_lists_);
    detail::find_at(simulation_.bodies_, point, filter, found.refs_);
    return found;
}

const void* World::controls(detail::TypeId id, int player) const {
    return simulation_.players_.controls(id, player);
}

bool World::playing(int player) const { return simulation_.players_.input(player).playing; }

const Pointer& World::pointer(int player) const {
    return simulation_.players_.input(player).pointer;
}

void World::type_into(std::string& text, int limit, int player) {
    simulation_.effects_.wants_text = true;
    detail::edit_text(text, simulation_.players_.input(player).text(), limit);
}

int World::tick() const { return simulation_.state_.globals.tick; }

float World::time() const {
    return static_cast<float>(tick()) / static_cast<float>(simulation_.game_.settings.tick_rate);
}

Timer World::timer(float seconds) const {
    return {tick(), tick() + ticks_in(seconds, simulation_.game_.settings.tick_rate)};
}

float World::progress(Timer timer) const {
    if (!running(timer)) return 1;
    return max(static_cast<float>(tick() - timer.start) /
                   static_cast<float>(timer.end - timer.start),
               0.0f);
}

bool World::every(float seconds) const {
    return tick() % ticks_in(seconds, simulation_.game_.settings.tick_rate) == 0;
}

void World::freeze(float seconds) {
    int& frozen = simulation_.state_.globals.frozen;
    if (seconds > 0) frozen = max(frozen, ticks_in(seconds, simulation_.game_.settings.tick_rate));
}

void World::animate(Sprite& sprite, Animation animation) const {
    if (sprite.animation == animation) return;
    sprite.animation = animation;
    sprite.started = tick();
}

int World::frame(const Sprite& sprite) const {
    const int played = frames_played(sprite, tick(), simulation_.game_.settings.tick_rate);
    const int count = max(sprite.animation.count, 1);
    return sprite.animation.first +
           (sprite.animation.loop ? played % count : min(played, count - 1));
}

bool World::finished(const Sprite& sprite) const {
    return !sprite.animation.loop &&
           frames_played(sprite, tick(), simulation_.game_.settings.tick_rate) >=
               sprite.animation.count;
}

float World::random(float low, float high) {
    const float value = lerp(low, high, simulation_.state_.globals.random.unit());
    return value == high ? low : value; // Rounding can reach the end that is left out.
}

int World::random_int(int low, int high) {
    if (low > high)
        throw Error(join("random_int(", low, ", ", high, ") has nothing to choose from"));
    const auto choices = static_cast<std::uint64_t>(std::int64_t{high} - low + 1);
    return static_cast<int>(
        low + static_cast<std::int64_t>(simulation_.state_.globals.random.next() % choices));
}

bool World::chance(float probability) {
    return simulation_.state_.globals.random.unit() < probability;
}

Vec2 World::random_point(Rect area) {
    const float x = random(area.left, area.right());
    return {x, random(area.top, area.bottom())};
}

Vec2 World::random_direction() { return direction(random(-pi, pi)); }

Vec2 World::size() const { return Vec2(simulation_.game_.settings.size); }

Asset World::asset(std::string_view name) const { return simulation_.pack_.find(name); }

Int2 World::size_of(Asset image) const { return simulation_.pack_.image(image).size; }

void World::play(const Tone& tone) { simulation_.effects_.tones.push_back(tone); }

void World::log_line(std::string line) { simulation_.effects_.log.push_back(std::move(line)); }

void World::debug_line(Vec2 from, Vec2 to, Color color) {
    simulation_.effects_.shapes.push_back({detail::DebugShape::Form::line, from, to - from, color});
}

void World::debug_rect(Rect rect, Color color) {
    simulation_.effects_.shapes.push_back(
        {detail::DebugShape::Form::rect, {rect.left, rect.top}, rect.size(), color});
}

void World::debug_circle(Vec2 center, float radius, Color color) {
    simulation_.effects_.shapes.push_back(
        {detail::DebugShape::Form::circle, center, {radius, 0}, color});
}

void World::quit() { simulation_.effects_.quit = true; }

} // namespace retick
