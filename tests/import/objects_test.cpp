// Maps and data files filling a game's own structs.
#include "support.hpp"

#include "host/desktop/files.hpp"
#include "import/importer.hpp"
#include "world/simulation.hpp"

namespace retick::detail {
namespace {

enum class Temper : std::uint8_t { calm, very_cross };

struct Door {
    Body body;
    bool open = false;
};

struct Guard {
    Body body{.size = {10, 12}};
    std::string name;
    int hit_points = 3;
    Temper temper = Temper::calm;
    Color coat;
    Ref door;
    std::vector<Vec2> points;
    bool saw_door_open = false;

    void start(World& w) {
        saw_door_open = w.get<Door>(door) != nullptr && w.get<Door>(door)->open;
    }
};

struct Wave {
    float delay = 1;
    std::vector<std::string> foes;
    std::optional<int> bonus;
};

class Objects : public testing::Test {
protected:
    World& world_with(const std::string& name, std::string_view contents) {
        Import import(folder.path(), folder.write(name, contents));
        import_file(import);
        simulation.reset();
        return simulation.emplace(game, pack.emplace(encode_pack(import.entries())), Launch{})
            .world();
    }

    World& load(std::string_view objects) {
        World& w = world_with(
            "keep.tmx",
            join(
                R"(<map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16">
            <properties><property name="delay" type="float" value="2.5"/><property name="other" value="x"/></properties>
            <objectgroup>)",
                objects, "</objectgroup></map>"));
        w.load(map, "keep.tmx");
        return w;
    }

    Scratch folder;
    GameDefinition game = make_game<Empty, Guard, Door>();
    std::optional<Pack> pack;
    std::optional<Simulation> simulation;
    Tilemap map;
};

TEST_F(Objects, AClassSpawnsItsKindAndPropertiesFillItsFields) {
    World& w = load(R"(
        <object id="1" name="Bors" type="guard" x="32" y="48" width="16" height="16"><properties>
          <property name="Hit Points" type="int" value="7"/><property name="temper" value="VeryCross"/>
          <property name="coat" type="color" value="#ffff0000"/><property name="door" type="object" value="2"/>
          <property name="body.layer" type="int" value="4"/></properties></object>
        <object id="2" class="Door" x="100" y="0" width="8" height="40"><properties>
          <property name="open" type="bool" value="true"/></properties></object>
        <object id="3" name="exit" type="marker" x="5" y="6"><point/></object>)");
    const Guard& guard = *w.first<Guard>();
    EXPECT_EQ(guard.body.rect(), Rect(35, 52, 10, 12)); // Its own size, standing in the object.
    EXPECT_EQ(w.first<Door>()->body.rect(), Rect(100, 0, 8, 40));
    EXPECT_EQ(std::tuple(guard.name, guard.hit_points, guard.temper, guard.body.layer),
              std::tuple("Bors", 7, Temper::very_cross, 4u));
    EXPECT_EQ(guard.coat, Color::red);
    EXPECT_TRUE(guard.saw_door_open);
    EXPECT_EQ(w.at({104, 20}).size(), 1);
    EXPECT_EQ(w.objects(map).back().area, Rect(5, 6, 0, 0));
    EXPECT_EQ(w.properties<Wave>(map).delay, 2.5f);
}

TEST_F(Objects, APolylineGivesItsPoints) {
    const World& w =
        load(R"(<object id="1" type="Guard" x="10" y="20"><polyline points="0,0 30,5"/></object>)");
    EXPECT_EQ(w.first<Guard>()->points, (std::vector<Vec2>{{10, 20}, {40, 25}}));
    EXPECT_EQ(w.first<Guard>()->body.pos, Vec2(10, 20));
}

TEST_F(Objects, AnObjectOnItsSideGivesABodyOnItsSide) {
    const World& w =
        load(R"(<object id="1" type="Door" x="0" y="0" width="16" height="64" rotation="90"/>)");
    EXPECT_EQ(w.first<Door>()->body.size, Vec2(64, 16));
    EXPECT_LT(distance(w.first<Door>()->body.pos, {-32, 8}), 1e-3f);
}

TEST_F(Objects, AMismatchNamesTheFileTheObjectAndTheField) {
    const auto with = [&](std::string_view property, std::string_view message) {
        return refuses(
            [&] {
                load(join(
                    R"(<object id="9" name="Kay" type="Guard" x="0" y="0"><properties><property )",
                    property, "/></properties></object>"));
            },
            join("keep.tmx: object 9 \"Kay\": ", message));
    };
    EXPECT_TRUE(with(R"(name="hit_pints" type="int" value="1")",
                     "Guard has no field \"hit_pints\" (did you mean \"hit_points\"?)"));
    EXPECT_TRUE(with(R"(name="hit_points" value="many")",
                     "Guard.hit_points takes a whole number, not \"many\""));
    EXPECT_TRUE(with(R"(name="temper" value="clam")",
                     "Guard.temper has no value named \"clam\" (did you mean \"calm\"?)"));
    EXPECT_TRUE(
        with(R"(name="door" type="object" value="77")", "Guard.door takes an object of this map"));
    for (const char* slip : {"Guards", "Gaurd", "Dor"})
        EXPECT_TRUE(
            refuses([&] { load(join(R"(<object id="4" x="0" y="0" type=")", slip, "\"/>")); },
                    join("object 4: its class \"", slip, "\" names no kind")));
}

TEST_F(Objects, ATiledMapIsAFloorPlanWithItsOwnTileIds) {
    folder.write("tiles.png", read_file(SOURCE_FOLDER "/tests/assets/tiles/Atlas.png"));
    World& w = world_with(
        "plan.tmx",
        R"(<map orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16">
        <tileset firstgid="1" tilewidth="16" tileheight="16" tilecount="9" columns="3"><image source="tiles.png" width="48" height="48"/></tileset>
        <layer name="walls" width="3" height="2"><data encoding="csv">0,5,0,0,0,0</data></layer></map>)");
    w.load(map, "plan.tmx");
    EXPECT_EQ((map["walls"].tiles[{1, 0}]), (Tile{5, TileShape::solid}));
    EXPECT_EQ(find_path(map["walls"], {8, 8}, {40, 8}),
              (std::vector<Vec2>{{8, 24}, {24, 24}, {40, 24}, {40, 8}}));
}

TEST_F(Objects, JsonIsReadIntoStructs) {
    const World& w =
        world_with("waves.json",
                   "\xef\xbb\xbf[{\"foes\": [\"rat\", \"bät\"]},\r\n{\"delay\": 3, \"bonus\": 5}]");
    const auto waves = w.read<std::vector<Wave>>("waves.json");
    ASSERT_EQ(waves.size(), 2);
    EXPECT_EQ(waves[0].foes, (std::vector<std::string>{"rat", "bät"}));
    EXPECT_EQ(std::tuple(waves[0].delay, waves[0].bonus, waves[1].delay, waves[1].bonus),
              std::tuple(1.0f, std::nullopt, 3.0f, 5));
    EXPECT_TRUE(refuses([&] { w.read<std::vector<Door>>("waves.json"); },
                        "waves.json: the file[0] has no field \"foes\""));
    EXPECT_TRUE(refuses([&] { w.size_of("waves.json"); }, "\"waves.json\" is text, not an image"));
}

} // namespace
} // namespace retick::detail
