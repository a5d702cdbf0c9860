// Making mazes and finding the way through them, at a usual size and ten times the area.
#include "bench.hpp"

namespace bench {

void paths(Report& report) {
    for (const int rooms : {10, 32}) {
        Playtest game(make_game<Empty>());
        Maze maze;
        const std::string cells = join("-", rooms * 10, "x", rooms * 10);
        report.add({"paths/generate" + cells, fastest(5, [&] {
                        maze =
                            generate_maze(game.world(), {rooms, rooms}, {1}, {2, TileShape::solid});
                    })});
        const TileLayer layer{.tiles = maze.tiles};
        const Vec2 middle = layer.rect({rooms * 5 + 5, rooms * 5 + 5}).center();
        const Vec2 corner = layer.rect({rooms * 10 - 5, rooms * 10 - 5}).center();
        report.add({"paths/corner-to-corner" + cells, fastest(20, [&] {
                        verify(!find_path(layer, {88, 88}, corner).empty(), "no path");
                    })});
        FlowField flow;
        report.add({"paths/flow-field" + cells,
                    fastest(20, [&] { flow.build(layer, middle, rooms * 5); })});
    }
}

} // namespace bench
