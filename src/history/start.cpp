#include "history/start.hpp"

#include "world/options.hpp"

namespace retick::detail {

void Heading::write(ByteWriter& out) const {
    out.string(title);
    out.varint(static_cast<std::uint64_t>(tick_rate));
    out.fixed(launch.seed);
    out.varint(launch.options.size());
    for (const Option& option : launch.options) {
        out.string(option.name);
        out.string(option.value);
    }
}

Heading Heading::read(ByteReader& in) {
    constexpr std::size_t max_options = 1024;
    // Braces fix the order.
    Heading heading{std::string(in.string()),
                    static_cast<int>(in.count(0x7fffffff)),
                    {in.fixed<std::uint64_t>()}};
    for (std::size_t left = in.count(max_options); left > 0; --left)
        heading.launch.options.push_back({std::string(in.string()), std::string(in.string())});
    return heading;
}

void Heading::expect(const FileSort& sort, const Settings& settings) const {
    expect_title(sort, title, settings.title);
    if (tick_rate != settings.tick_rate)
        throw Error(join("it was made at ", tick_rate, " ticks a second, and the game now runs at ",
                         settings.tick_rate));
}

std::vector<Option> known_options(const GameDefinition& game, std::vector<Option> options) {
    const std::vector<OptionInfo> known = list_options(game.kinds.front());
    std::erase_if(options, [&](const Option& option) {
        return std::ranges::find(known, option.name, &OptionInfo::name) == known.end();
    });
    return options;
}

void read_file_into(Files& files, ByteReader& in) {
    constexpr std::size_t max_files = 65536;
    constexpr std::size_t max_name = 256;
    std::string name(in.raw(in.count(max_name)));
    files[std::move(name)] = std::make_shared<const Bytes>(in.string());
    if (files.size() > max_files) throw Error(join("it holds more than ", max_files, " files"));
}

} // namespace retick::detail
