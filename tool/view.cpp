// `retick view`: a small game whose only asset is the file.
#include "view.hpp"

#include "assets/archive.hpp"
#include "draw/pose.hpp"
#include "host/desktop/play.hpp"
#include "import/map_building.hpp"

#include <retick/retick.hpp>

namespace retick::detail {
namespace {

namespace fs = std::filesystem;

constexpr Int2 window_size{1024, 768};

/// Images and sheets are shown as a map of one picture. No file has this name.
constexpr const char* shown_map = "/shown";

/// Where a pixel's centre is exactly on an edge, Tiled's exports choose as if the picture lay a
/// little further right and down.
constexpr float tie_break = 1.0f / 256;

constexpr std::string_view font_sample = "The quick brown fox jumps over the lazy dog.\n"
                                         "SPHINX OF BLACK QUARTZ, JUDGE MY VOW! 0123456789";

struct ViewerControls {
    Stick pan{Key::left, Key::right, Key::up, Key::down};
    Axis zoom{Key::minus, Key::equals, Key::keypad_minus, Key::keypad_plus};
    Button drag{Mouse::left, Mouse::middle};
    Button next{Key::space};
};

struct Viewer {
    struct Options {
        std::string words{}; ///< Shown in place of the map.
        std::string font{};
        std::string sound{};
        bool fit = false;
    } options;

    Tilemap map;
    Asset font;
    Camera camera;
    Vec2 pointer;

    void start(World& w) {
        camera.center = w.size() / 2;
        if (!options.font.empty()) font = w.asset(options.font);
        if (!options.sound.empty()) w.music({.file = w.asset(options.sound), .fade = 0});
        if (!options.words.empty()) return;
        w.load(map, w.asset(shown_map));
        camera.center = map.bounds.center() - Vec2{tie_break, tie_break};
        if (options.fit)
            camera.zoom = min(w.size().x / max(map.bounds.width, 1.0f),
                              w.size().y / max(map.bounds.height, 1.0f));
    }

    void update(World& w) {
        constexpr float pixels_per_second = 600;
        constexpr float doublings_per_second = 2;
        constexpr float doublings_per_notch = 0.25f;
        const auto& in = w.input<ViewerControls>();
        const Pointer& mouse = w.pointer();
        camera.center += in.pan * (pixels_per_second * w.dt / camera.zoom);
        if (in.drag.down && !in.drag.pressed) camera.center -= (mouse.pos - pointer) / camera.zoom;
        pointer = mouse.pos;
        zoom_about(w.size() / 2, in.zoom * doublings_per_second * w.dt, w.size());
        zoom_about(mouse.pos, mouse.wheel.y * doublings_per_notch, w.size());
    }

    void zoom_about(Vec2 point, float doublings, Vec2 screen) {
        if (doublings == 0) return;
        const Vec2 fixed = camera.to_world(point, screen);
        camera.zoom = clamp(camera.zoom * pow(2.0f, doublings), 1.0f / 1024, 256);
        camera.center += fixed - camera.to_world(point, screen);
    }

    void draw(Canvas& c) const {
        constexpr float margin = 20;
        c.camera(camera);
        c.tilemap(map);
        if (!font) return c.text(options.words, {margin, margin});
        float top = margin;
        for (const float size : {12.0f, 16.0f, 24.0f, 36.0f, 64.0f}) {
            const TextStyle style{.size = size, .font = font, .wrap = c.size().x - 2 * margin};
            c.text(options.words, {margin, top}, style);
            top += c.measure(options.words, style).y + margin;
        }
    }
};

/// Dragging turns the model, the wheel zooms, and Space goes through its animations.
struct ModelViewer {
    struct Options {
        std::string model{};
        std::string animations{}; ///< Each ends with a line break.
        float x = 0;              ///< With the next three, a ball round the model.
        float y = 0;
        float z = 0;
        float radius = 1;
    } options;

    Asset model;
    Camera3 camera;
    Vec2 pointer;
    std::uint32_t playing = 0; ///< Where its name starts in `animations`, plus 1. 0 is at rest.

    void start(World& w) {
        model = w.asset(options.model);
        const Vec3 middle{options.x, options.y, options.z};
        const float away = 1.1f * options.radius / sin(0.35f);
        camera = {.pos = middle + normalize(Vec3{0.6f, 0.5f, 1}) * away,
                  .target = middle,
                  .fov = 0.7f,
                  .nearest = away / 100,
                  .farthest = away * 100};
    }

    void update(World& w) {
        const auto& in = w.input<ViewerControls>();
        const Pointer& mouse = w.pointer();
        const Vec2 dragged = in.drag.down && !in.drag.pressed ? mouse.pos - pointer : Vec2{};
        pointer = mouse.pos;
        camera.orbit(dragged * 0.01f - in.pan * (2 * w.dt),
                     pow(2.0f, -in.zoom * 2 * w.dt - mouse.wheel.y / 4));
        if (!in.next.pressed) return;
        playing = playing == 0 ? 1 : playing + static_cast<std::uint32_t>(animation().size()) + 1;
        if (playing > options.animations.size()) playing = 0;
    }

    std::string_view animation() const {
        if (playing == 0) return {};
        const std::string_view rest = std::string_view(options.animations).substr(playing - 1);
        return rest.substr(0, rest.find('\n'));
    }

    void draw(Canvas& c) const {
        c.scene(camera);
        c.model(model, {}, {}, {.animation = animation()});
        c.text(animation(), {20, 20});
    }
};

std::vector<Option> options_to_show(const std::string& name, const Model& model) {
    std::string animations;
    for (const std::string_view animation : animations_of(model))
        animations += join(animation, '\n');
    const Vec3 middle = (model.low + model.high) / 2;
    return {{"model", name},       {"animations", animations},
            {"x", join(middle.x)}, {"y", join(middle.y)},
            {"z", join(middle.z)}, {"radius", join(max(distance(middle, model.high), 1e-6f))}};
}

Map map_of_picture(const ImagePart& picture, Int2 offset, Int2 size) {
    const Vec2 drawn(picture.area.size());
    Map map{.bounds = {0, 0, size.x, size.y}, .tiles = {{}, {picture, drawn}}};
    map.layers.push_back({.placed = {{{1}, {offset.x, offset.y, drawn.x, drawn.y}}}});
    index_placed(map.layers.front());
    return map;
}

Map map_to_show(const Pack& pack, Asset asset, bool still) {
    if (pack.type(asset) == AssetType::image) {
        const Int2 size = pack.image(asset).size;
        return map_of_picture({std::string(asset.name()), {0, 0, size.x, size.y}}, {}, size);
    }
    if (pack.type(asset) == AssetType::sheet) {
        const Sheet& sheet = pack.sheet(asset);
        return map_of_picture(sheet.frames.at(0).picture, sheet.frames.at(0).offset, sheet.size);
    }
    Map map = pack.map(asset);
    for (Map::Object& object : map.objects) object.kind.clear(); // Nothing is to be spawned.
    if (still)
        for (Map::Layer& layer : map.layers) layer.parallax = {1, 1};
    return map;
}

Int2 screenshot_size(const std::string& file, Rect bounds) {
    const Int2 size{max(1, to_int(bounds.width)), max(1, to_int(bounds.height))};
    if (max(size.x, size.y) > Image::max_side)
        throw Error(join(file, ": at ", size.x, "x", size.y, " it is too large for a screenshot (",
                         Image::max_side, " each way is the most)"));
    return size;
}

} // namespace

void view_file(const std::string& file, const std::string& screenshot) {
    std::error_code ignored;
    const std::size_t cut = fs::exists(file, ignored) ? std::string::npos : file.rfind('#');
    const fs::path path = file.substr(0, cut);
    Import import(path.has_parent_path() ? path.parent_path() : ".", path);
    import_file(import);
    std::vector<PackEntry>& entries = import.entries();
    if (entries.empty())
        throw Error(
            join(file, ": it is not an image, sheet, map, model, font, sound or text file"));

    const bool still = !screenshot.empty();
    Settings settings{
        .title = path.filename().string(), .size = window_size, .controls = ViewerControls{}};
    Flags flags{.headless = still, .screenshot = screenshot};
    if (still) flags.ticks = 0;
    {
        const Pack pack(encode_pack(entries));
        const std::string name = import.name() + file.substr(min(cut, file.size()));
        const Asset asset = pack.find(name);
        switch (pack.type(asset)) {
        case AssetType::model:
            flags.options = options_to_show(name, pack.model(asset));
            return play(make_game<ModelViewer>(settings), pack, flags);
        case AssetType::font:
            flags.options = {{"words", std::string(font_sample)}, {"font", name}};
            break;
        case AssetType::sound: flags.options = {{"words", name}, {"sound", name}}; break;
        case AssetType::text: flags.options = {{"words", join(pack.text(asset), '\n')}}; break;
        default:
            const Map map = map_to_show(pack, asset, still);
            if (still) settings.size = screenshot_size(file, map.bounds);
            if (!still) settings.background = map.background;
            flags.options = {{"fit", join(!still)}};
            entries.push_back({shown_map, AssetType::map, archive(map)});
        }
    }
    play(make_game<Viewer>(settings), Pack(encode_pack(entries)), flags);
}

} // namespace retick::detail
