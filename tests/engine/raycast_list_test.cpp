// What the recorder makes of first-person views, before any pixel is painted.
#include "support.hpp"

#include "draw/recorder.hpp"

namespace retick::detail {
namespace {

class RaycastList : public testing::Test {
protected:
    template <class Paint> DrawList record(Paint paint) {
        DrawList list;
        recorder.begin_frame(list);
        recorder.begin_pass({{320, 200}, opaque_black, {320, 200}, {0, 0, 320, 200}});
        Canvas canvas(recorder);
        paint(canvas);
        recorder.end_pass();
        recorder.end_frame();
        return list;
    }

    const GameDefinition game = make_game<Empty>();
    const Pack pack;
    const Simulation simulation{game, pack, {}};
    Smoothing smoothing{simulation};
    KeyLabels labels;
    Recorder recorder{simulation, smoothing, labels};
};

TEST_F(RaycastList, TheSeenAreaHoldsEveryViewAndTheScreenOnlyWithACamera) {
    const auto expect_seen = [&](Vec2 low, Vec2 high) {
        const Rect area = recorder.seen_area();
        EXPECT_LT(distance({area.left, area.top}, low), 0.01f);
        EXPECT_LT(distance({area.right(), area.bottom()}, high), 0.01f);
    };
    record([&](Canvas& c) {
        // Ten cells of 16 ahead, and as far to each side.
        c.raycast({}, {.pos = {5000, 5000}, .fov = pi / 2}, {.sight = 10});
        expect_seen({5000, 4840}, {5160, 5160});
        c.raycast({}, {.pos = {4000, 5000}, .angle = pi, .fov = pi / 2}, {.sight = 10});
        expect_seen({3840, 4840}, {5160, 5160});
        EXPECT_TRUE(recorder.in_view({3900, 5000}, 1));
        EXPECT_FALSE(recorder.in_view({4500, 5000}, 1));
        EXPECT_FALSE(recorder.in_view({100, 100}, 1));
        c.camera({.center = {160, 100}});
        expect_seen({0, 0}, {5160, 5160});
        EXPECT_TRUE(recorder.in_view({100, 100}, 1));
    });
}

TEST_F(RaycastList, ChangesWithWhatIsInViewAndWithNothingElse) {
    constexpr std::array blocks{Block{}, Block{.light = 0.5f}};
    TileLayer plan{.tiles = TileGrid({4096, 4096})};
    Eye eye{.pos = {808, 808}};
    const auto frame = [&] {
        return record([&](Canvas& c) { c.raycast(plan, eye, {.blocks = blocks}); });
    };
    const DrawList first = frame();
    plan.tiles.set({40, 50}, {1});
    EXPECT_TRUE(frame() == first);
    plan.tiles.set({55, 50}, {1});
    const DrawList second = frame();
    EXPECT_FALSE(second == first);
    eye.pos.x += 0.01f;
    EXPECT_FALSE(frame() == second);
}

} // namespace
} // namespace retick::detail
