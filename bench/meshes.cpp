// 1,000 cubes and 100 knots of 2,000 triangles, lit and depth-tested, on 1280x720. Retick's time is
// a whole frame: hooks, list and pixels.
#include "bench.hpp"

#define GL_GLEXT_PROTOTYPES
#include <SDL3/SDL.h>
#include <SDL3/SDL_opengl.h>

#define GL(name) reinterpret_cast<decltype(&gl##name)>(SDL_GL_GetProcAddress("gl" #name))

namespace bench {
namespace {

constexpr Int2 screen{1280, 720};
constexpr Camera3 camera{.pos = {0, 0, 34}, .nearest = 1, .farthest = 100};
constexpr Lighting lighting;

/// Both sides draw these, so they are made here and not taken from the engine.
struct Solid {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;

    void add_sheet(std::uint32_t columns, std::uint32_t rows, const auto& vertex_at) {
        const auto first = static_cast<std::uint32_t>(vertices.size());
        for (std::uint32_t row = 0; row <= rows; ++row)
            for (std::uint32_t column = 0; column <= columns; ++column) {
                const std::uint32_t at = first + row * (columns + 1) + column;
                const std::uint32_t below = at + columns + 1;
                if (row < rows && column < columns)
                    indices.insert(indices.end(), {at, at + 1, below + 1, at, below + 1, below});
                vertices.push_back(vertex_at(Vec2{column, row} * Vec2{1.0 / columns, 1.0 / rows}));
            }
    }
};

const std::array<Solid, 2> solids = [] {
    Solid cube;
    for (const float side : {-1.0f, 1.0f})
        for (const Vec3 axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}})
            cube.add_sheet(1, 1, [&](Vec2 at) {
                const Vec3 out = axis * side;
                const Vec3 across{axis.z, axis.x, axis.y};
                return Vertex{out / 2 + across * (at.x - 0.5f) + cross(out, across) * (at.y - 0.5f),
                              out};
            });
    Solid knot;
    knot.add_sheet(100, 10, [](Vec2 at) {
        const auto spine = [](float turn) {
            const Vec2 round = direction(4 * pi * turn) * (1 + cos(6 * pi * turn) / 2);
            return Vec3{round.x, round.y, sin(6 * pi * turn) / 2};
        };
        const Vec3 along = spine(at.x + 0.001f) - spine(at.x);
        const Vec3 side = normalize(cross(along, spine(at.x)));
        const Vec3 out =
            side * sin(2 * pi * at.y) + normalize(cross(along, side)) * cos(2 * pi * at.y);
        return Vertex{spine(at.x) + out * 0.3f, out};
    });
    return std::array{cube, knot};
}();

struct Thing {
    std::size_t solid = 0;
    Vec3 pos;
    Vec3 rotation;
    Color color;
    void draw(Canvas& c) const {
        static const std::array meshes{Mesh(solids[0].vertices, solids[0].indices),
                                       Mesh(solids[1].vertices, solids[1].indices)};
        c.mesh(meshes[solid], pos, {.color = color, .rotation = rotation});
    }
};

struct Viewer {
    static void draw(Canvas& c) { c.scene(camera, lighting); }
};

Playtest scatter(int things, int threads) {
    Playtest game(make_game<Viewer, Thing>({.size = screen}), {.threads = threads});
    World& w = game.world();
    for (int number = 0; number < things; ++number)
        w.spawn(Thing{number < things / 11 * 10 ? 0u : 1u,
                      {w.random(-26, 26), w.random(-14, 14), w.random(-15, 5)},
                      {w.random(-pi, pi), w.random(-pi, pi), 0},
                      {w.random(), w.random(), w.random()}});
    return game;
}

// The peer's own shaders hold only what this scene needs.
constexpr std::array<const char*, 2> shaders{R"(#version 330 core
    layout(location = 0) in vec3 pos;
    layout(location = 1) in vec3 normal;
    layout(location = 2) in mat4 thing; // Three axes with the colour in w, then the origin.
    uniform vec4 lens;
    out vec3 facing;
    flat out vec3 color;
    void main() {
        vec3 seen = mat3(thing) * pos + thing[3].xyz;
        facing = mat3(thing) * normal;
        color = vec3(thing[0].w, thing[1].w, thing[2].w);
        gl_Position = vec4(seen.xy * lens.xy, seen.z * lens.z + lens.w, -seen.z);
    })",
                                             R"(#version 330 core
    uniform vec3 light[3];
    in vec3 facing;
    flat in vec3 color;
    out vec4 result;
    void main() {
        vec3 n = normalize(facing);
        result = vec4(color * (light[0] * (0.75 + 0.25 * n.y) + light[1] * max(dot(n, light[2]), 0.0)), 1.0);
    })"};

void use_shaders() {
    const GLuint program = GL(CreateProgram)();
    for (const std::size_t stage : {0, 1}) {
        const GLuint shader = GL(CreateShader)(stage == 0 ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
        GL(ShaderSource)(shader, 1, &shaders[stage], nullptr);
        GL(CompileShader)(shader);
        GL(AttachShader)(program, shader);
    }
    GL(LinkProgram)(program);
    GL(UseProgram)(program);
    const float focal = 1 / tan(camera.fov / 2);
    const float range = camera.nearest - camera.farthest;
    GL(Uniform4f)(GL(GetUniformLocation)(program, "lens"), focal * screen.y / screen.x, -focal,
                  (camera.farthest + camera.nearest) / range,
                  2 * camera.farthest * camera.nearest / range);
    const std::array light{Vec3{lighting.ambient.r, lighting.ambient.g, lighting.ambient.b},
                           Vec3{lighting.sun.r, lighting.sun.g, lighting.sun.b},
                           normalize(lighting.to_sun)};
    GL(Uniform3fv)(GL(GetUniformLocation)(program, "light"), 3, &light[0].x);
}

/// A vertex array of a solid, with all the things that have its shape as instances.
std::pair<GLuint, int> upload(World& w, std::size_t solid) {
    std::vector<float> things;
    w.each<Thing>([&](const Thing& thing) {
        if (thing.solid != solid) return;
        const Vec2 a = direction(thing.rotation.x);
        const Vec2 b = direction(thing.rotation.y);
        const Vec3 at = thing.pos - camera.pos;
        things.insert(things.end(),
                      {b.x, 0, -b.y, thing.color.r, a.y * b.y, a.x, a.y * b.x, thing.color.g,
                       a.x * b.y, -a.y, a.x * b.x, thing.color.b, at.x, at.y, at.z, 1});
    });
    const auto send = [](GLenum target, const auto& items) {
        GLuint buffer = 0;
        GL(GenBuffers)(1, &buffer);
        GL(BindBuffer)(target, buffer);
        GL(BufferData)(target, std::ssize(items) * sizeof items[0], items.data(), GL_STATIC_DRAW);
    };
    const auto point = [](GLuint location, int count, int stride, std::size_t offset) {
        GL(EnableVertexAttribArray)(location);
        GL(VertexAttribPointer)(location, count, GL_FLOAT, GL_FALSE, stride,
                                reinterpret_cast<void*>(offset)); // NOLINT(*-int-to-ptr)
        GL(VertexAttribDivisor)(location, location >= 2 ? 1 : 0);
    };
    GLuint array = 0;
    GL(GenVertexArrays)(1, &array);
    GL(BindVertexArray)(array);
    send(GL_ELEMENT_ARRAY_BUFFER, solids[solid].indices);
    send(GL_ARRAY_BUFFER, solids[solid].vertices);
    for (const GLuint location : {0, 1})
        point(location, 3, sizeof(Vertex), location * sizeof(Vec3));
    send(GL_ARRAY_BUFFER, things);
    for (const GLuint column : {0, 1, 2, 3}) point(2 + column, 4, 64, column * std::size_t{16});
    return {array, static_cast<int>(things.size() / 16)};
}

Result beside_llvmpipe(const std::string& name, double ours, Playtest& game) {
    SDL_setenv_unsafe("LIBGL_ALWAYS_SOFTWARE", "1", 1);
    SDL_setenv_unsafe("LP_NUM_THREADS", "0", 1); // It then paints on the caller's thread.
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "offscreen", SDL_HINT_OVERRIDE);
    SDL_InitSubSystem(SDL_INIT_VIDEO);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    SDL_Window* window = SDL_CreateWindow("", screen.x, screen.y, SDL_WINDOW_OPENGL);
    Result result{name, ours};
    if (SDL_GLContext context = window != nullptr ? SDL_GL_CreateContext(window) : nullptr) {
        use_shaders();
        const std::array arrays{upload(game.world(), 0), upload(game.world(), 1)};
        GL(Enable)(GL_DEPTH_TEST);
        GL(Enable)(GL_CULL_FACE);
        GL(FrontFace)(GL_CW); // It draws upside down, so that the rows are read from the top.
        GL(ClearColor)(0, 0, 0, 1);
        result.peer = reinterpret_cast<const char*>(GL(GetString)(GL_RENDERER));
        result.peer.resize(min(result.peer.find(' '), result.peer.size()));
        result.peer_ms = fastest(40, [&] {
            GL(Clear)(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
            for (const std::size_t solid : {0, 1}) {
                GL(BindVertexArray)(arrays[solid].first);
                GL(DrawElementsInstanced)(GL_TRIANGLES,
                                          static_cast<int>(solids[solid].indices.size()),
                                          GL_UNSIGNED_INT, nullptr, arrays[solid].second);
            }
            GL(Finish)();
        });
        std::vector<std::uint32_t> frame(std::size_t{screen.x} * screen.y);
        GL(ReadPixels)(0, 0, screen.x, screen.y, GL_BGRA, GL_UNSIGNED_BYTE, frame.data());
        verify(difference(frame, game.draw().pixels) < 0.2, "the picture is not llvmpipe's");
        SDL_GL_DestroyContext(context);
    }
    SDL_DestroyWindow(window);
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    return result;
}

} // namespace

void meshes(Report& report) {
    Playtest one = scatter(1100, 1);
    Playtest two = scatter(1100, 2);
    const double ours = fastest(200, [&] { one.draw(); });
    report.add(beside_llvmpipe("meshes/212k", ours, one));
    report.add(
        {"meshes/212k-2-threads", fastest(400, [&] { two.draw(); }), "Retick on one thread", ours});
    verify(one.draw() == two.draw(), "threads change the picture");
    Playtest many = scatter(11000, 1);
    report.add({"meshes/2120k", fastest(20, [&] { many.draw(); })});
}

} // namespace bench
