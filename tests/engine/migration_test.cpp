// Saves that are loaded by a later build of their game. A namespace stands for each build.
#include "saves.hpp"

namespace retick {
namespace {

using Lines = std::vector<std::string>;

namespace first {

struct Hero {
    int hp = 0;
    int x = 0;
};

struct Bag {
    int coins = 0;
    std::string label;
};

enum class Job : std::uint8_t { fighter, thief, cook };

struct Mixed {
    std::int8_t small = -100;
    std::uint32_t large = 4000000000;
    int whole = 7;
    float tenth = 0.1f;
    float round = 3;
    bool flag = true;
    int lone = 5;
    std::optional<int> maybe = 6;
    std::array<int, 3> row{1, 2, 3};
    Vec2 place{4, 5};
    std::vector<Bag> bags{{1, "a"}, {2, "b"}};
    Job job = Job::cook;
    Asset picture = "disc.png";
};

struct Slime {
    Body body{.trigger = true};
};

struct Keeper {
    Body body;
    Ref pet{};
    int touches = 0;
    void on_touch(World& /*w*/, Touch /*t*/) { ++touches; }
};

} // namespace first

namespace second {

struct Hero {
    int x = 0;
    int armour = 5;
    int hp = 0;
};

struct Bag {
    int gems = 9;
    std::int64_t coins = 0;
};

enum class Job : std::uint8_t { bard, cook, fighter, thief };

struct Mixed {
    std::int64_t small = 0;
    std::int64_t large = 0;
    float whole = 0;
    double tenth = 0;
    int round = 0;
    int flag = 0;
    std::vector<int> lone{};
    int maybe = 0;
    std::vector<float> row{};
    std::optional<Vec2> place{};
    std::vector<Bag> bags{};
    Job job = Job::bard;
    Asset picture{};
};

struct Blob {
    Body body;
};

} // namespace second

namespace narrower {

struct Mixed {
    std::uint8_t small = 1;
    int large = 2;
    std::string whole = "three";
    int tenth = 4;
    std::array<int, 2> row{};
    Vec3 place{0, 0, 6};
};

} // namespace narrower

namespace renamed {

struct Hero {
    int health = 0;
    int x = 0;
    int hp = -1; // A new use for the old name.
};

} // namespace renamed

namespace hooked {

struct Hero {
    float health = 1;
    Vec2 pos{};
    int from_version = -1;

    void on_load(World& w, const SavedEntity& old) {
        from_version = old.version;
        if (const auto hp = old.get<int>("hp")) health = static_cast<float>(*hp) / 10;
        pos.x = old.get<float>("x").value_or(pos.x);
        if (old.get<int>("x.y") || old.get<std::string>("hp"))
            throw Error("found what is not there");
        if (health > 1) {
            w.spawn<Wall>();
            throw Error("nobody is that healthy");
        }
    }
};

} // namespace hooked

Playtest hero_with(int hp, int x, int version = 0) {
    Playtest game(make_game<first::Hero>({.version = version}));
    game.the<first::Hero>() = {hp, x};
    return game;
}

TEST(Migration, FieldsAreMatchedByNameAndANewOneIsReported) {
    Playtest later(make_game<second::Hero>());
    EXPECT_EQ(carry_over(hero_with(7, 3), later), Lines{"Hero.armour is new: defaulted"});
    const auto& hero = later.the<second::Hero>();
    EXPECT_EQ((std::array{hero.x, hero.armour, hero.hp}), (std::array{3, 5, 7}));
}

TEST(Migration, ARemovedFieldIsReported) {
    Playtest earlier(make_game<first::Hero>());
    EXPECT_EQ(carry_over(Playtest(make_game<second::Hero>()), earlier),
              Lines{"Hero no longer has \"armour\": dropped"});
}

TEST(Migration, WiderTypesAndReorderedEnumsKeepTheirValues) {
    Playtest later(make_game<second::Mixed>());
    EXPECT_EQ(carry_over(Playtest(make_game<first::Mixed>()), later),
              (Lines{"Bag no longer has \"label\": dropped", "Bag.gems is new: defaulted"}));
    const auto& mixed = later.the<second::Mixed>();
    EXPECT_EQ(mixed.small, -100);
    EXPECT_EQ(mixed.large, 4000000000);
    EXPECT_EQ(mixed.whole, 7);
    EXPECT_EQ(mixed.tenth, double{0.1f});
    EXPECT_EQ(mixed.round, 3);
    EXPECT_EQ(mixed.flag, 1);
    EXPECT_EQ(mixed.lone, std::vector{5});
    EXPECT_EQ(mixed.maybe, 6);
    EXPECT_EQ(mixed.row, (std::vector<float>{1, 2, 3}));
    EXPECT_EQ(mixed.place, Vec2(4, 5));
    ASSERT_EQ(mixed.bags.size(), 2);
    EXPECT_EQ(mixed.bags[1].coins, 2);
    EXPECT_EQ(mixed.bags[1].gems, 9);
    EXPECT_EQ(mixed.job, second::Job::cook);
    EXPECT_EQ(mixed.picture, Asset("disc.png"));
}

TEST(Migration, AValueThatNoLongerFitsIsDefaultedAndReported) {
    Playtest later(make_game<narrower::Mixed>());
    const Lines notes = carry_over(Playtest(make_game<first::Mixed>()), later);
    const auto& mixed = later.the<narrower::Mixed>();
    EXPECT_EQ(mixed.small, 1);
    EXPECT_EQ(mixed.large, 2);
    EXPECT_EQ(mixed.whole, "three");
    EXPECT_EQ(mixed.tenth, 4);
    EXPECT_EQ(mixed.row, (std::array{1, 2}));
    EXPECT_EQ(mixed.place, (Vec3{4, 5, 6}));
    for (const char* field : {"small", "large", "whole", "tenth", "row", "place"})
        EXPECT_TRUE(mentions(notes, join("Mixed.", field, " has changed type")));
}

TEST(Migration, ARenameTakesOneLineAndLeavesLaterSavesAlone) {
    const GameDefinition game = make_game<renamed::Hero>({.renamed = {{"Hero.hp", "health"}}});
    Playtest later(game);
    EXPECT_EQ(carry_over(hero_with(7, 3), later), Lines{"Hero.hp is new: defaulted"});
    EXPECT_EQ(later.the<renamed::Hero>().health, 7);

    later.the<renamed::Hero>().hp = 20;
    Playtest again(game);
    EXPECT_EQ(carry_over(later, again), Lines{});
    EXPECT_EQ(again.hash(), later.hash());
}

TEST(Migration, AnAssetCanBeRenamed) {
    Playtest later(make_game<first::Mixed>({.renamed = {{"disc.png", "fringe.png"}}}));
    carry_over(Playtest(make_game<first::Mixed>()), later);
    EXPECT_EQ(later.the<first::Mixed>().picture, Asset("fringe.png"));
}

class Kinds : public testing::Test {
protected:
    Kinds() {
        keeper = earlier.world().spawn(first::Keeper{.pet = pet});
        earlier.step();
    }

    Playtest earlier{make_game<Empty, first::Slime, first::Keeper>()};
    Ref pet = earlier.world().spawn<first::Slime>();
    Ref keeper;
};

TEST_F(Kinds, CanBeAddedReorderedAndRenamed) {
    Playtest later(
        make_game<Empty, first::Keeper, Wall, second::Blob>({.renamed = {{"Slime", "Blob"}}}));
    EXPECT_EQ(carry_over(earlier, later), Lines{});
    later.step();
    EXPECT_EQ(later.world().get<first::Keeper>(keeper)->touches, 1); // The overlap is still known.
    EXPECT_TRUE(later.world().get<second::Blob>(pet)->body.trigger);
}

TEST_F(Kinds, OneThatIsGoneIsDroppedAndItsHandlesStayDead) {
    Playtest later(make_game<Empty, first::Keeper, Wall>());
    EXPECT_EQ(carry_over(earlier, later),
              Lines{"the game no longer has the kind \"Slime\": dropped 1"});
    later.step();
    EXPECT_EQ(later.world().spawn<Wall>().slot, pet.slot);
    EXPECT_FALSE(later.world().alive(later.the<first::Keeper>().pet));
}

TEST_F(Kinds, ASaveWithoutTheRootIsRefused) {
    Playtest later(make_game<Wall, first::Keeper>());
    EXPECT_TRUE(refuses([&] { carry_over(earlier, later); }, "it has no Wall"));
}

TEST(Migration, AHookReadsWhatWasDropped) {
    Playtest later(make_game<hooked::Hero, Wall>({.version = 3}));
    carry_over(hero_with(5, 3, 2), later);
    EXPECT_EQ(later.the<hooked::Hero>().health, 0.5f);
    EXPECT_EQ(later.the<hooked::Hero>().pos, Vec2(3, 0));
    EXPECT_EQ(later.the<hooked::Hero>().from_version, 2);
}

TEST(Migration, AHookThatThrowsLeavesTheWorldUntouched) {
    Playtest later(make_game<hooked::Hero, Wall>());
    const std::uint64_t before = later.hash();
    EXPECT_TRUE(
        refuses([&] { carry_over(hero_with(99, 0), later); }, "save: nobody is that healthy"));
    EXPECT_EQ(later.hash(), before);
    EXPECT_TRUE(later.world().at(Vec2{}).empty());
}

TEST(Migration, ASaveFromALaterVersionOrAnotherTickRateIsRefused) {
    Playtest game = hero_with(1, 1, 1);
    EXPECT_TRUE(refuses([&] { carry_over(hero_with(7, 3, 2), game); },
                        "from version 2 of the game, and this is version 1"));
    EXPECT_TRUE(
        refuses([&] { carry_over(Playtest(make_game<first::Hero>({.tick_rate = 30})), game); },
                "made at 30 ticks a second"));
    EXPECT_EQ(game.the<first::Hero>().hp, 1);
}

} // namespace
} // namespace retick
