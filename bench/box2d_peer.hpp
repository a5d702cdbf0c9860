// Box2D, set up as someone who knows it would for characters: in metres, with no rotation, friction
// or sleep, and with its manual's iteration counts.
#pragma once

#include "bench.hpp"

#ifdef HAVE_BOX2D
#include <box2d/box2d.h>

namespace bench {

inline constexpr float pixels_per_metre = 16;

inline b2Vec2 in_metres(Vec2 pixels) {
    return {pixels.x / pixels_per_metre, pixels.y / pixels_per_metre};
}

inline std::string box2d_name() {
    return join("Box2D ", b2_version.major, ".", b2_version.minor, ".", b2_version.revision);
}

inline b2Body* add_box(b2World& world, b2BodyType type, Rect rect, std::int16_t group = 0) {
    b2BodyDef definition;
    definition.type = type;
    definition.position = in_metres(rect.center());
    definition.fixedRotation = true;
    definition.allowSleep = false;
    b2Body* body = world.CreateBody(&definition);
    const b2Vec2 half = in_metres(rect.size() / 2);
    b2PolygonShape shape;
    shape.SetAsBox(half.x, half.y);
    b2FixtureDef fixture;
    fixture.shape = &shape;
    fixture.density = 1;
    fixture.friction = 0;
    fixture.filter.groupIndex = group;
    body->CreateFixture(&fixture);
    return body;
}

inline void step(b2World& world) { world.Step(1.0f / 60, 8, 3); }

} // namespace bench
#else
#include <cstdio>

namespace bench {

inline void explain_missing_box2d() {
    std::fputs("Box2D 2.4 is not installed, so Retick is timed alone (Debian: libbox2d-dev)\n",
               stderr);
}

} // namespace bench
#endif
