#include "diff.hpp"

#include "history/save.hpp"
#include "history/trace.hpp"
#include "host/desktop/files.hpp"

#include <fstream>

namespace retick::detail {
namespace {

/// The states in a file, one at a time, so that a trace can be of any length.
class States {
public:
    explicit States(const std::string& path) : path_(path), trace_(path, std::ios::binary) {
        const int first = trace_.peek();
        if (first == '{') {
            next();
            return;
        }
        const Bytes bytes = read_inflated(path);
        about_file(path, [&] {
            if (bytes.starts_with(replay_file.magic))
                throw Error("it is a replay: play it with --replay and --trace, and compare that");
            if (!bytes.starts_with("RTK")) throw Error("it is neither a trace nor a save");
            const SaveFile save(bytes);
            line_ = full_line(save.layout, save.frozen);
            title = save.heading.title;
        });
    }

    const std::string& line() const { return line_; }
    bool is_save() const { return title.has_value(); }
    bool ended() const { return line_.empty(); }

    std::int64_t tick() const {
        return about_file(is_save() ? path_ : join(path_, ":", number_),
                          [&] { return tick_of(line_); });
    }

    void next() {
        line_.clear();
        for (; !is_save() && line_.empty() && std::getline(trace_, line_); ++number_) {
            if (line_.ends_with('\r')) line_.pop_back();
        }
    }

    std::optional<std::string> title; ///< Only a save has one.

private:
    std::string path_;
    std::ifstream trace_;
    std::string line_;
    std::int64_t number_ = 0; // Of the line.
};

Comparison compare_saves(const States& first, const States& second) {
    if (first.title != second.title)
        return {false, join("they are saves of different games: \"", *first.title, "\", then \"",
                            *second.title, "\"")};
    const std::string when = first.tick() == second.tick()
                                 ? join("tick ", first.tick())
                                 : join("tick ", first.tick(), ", then ", second.tick());
    const std::string found = first_difference(first.line(), second.line());
    if (!found.empty()) return {false, join(when, ": ", found)};
    return {true, join("no difference at ", when)};
}

} // namespace

Comparison compare_files(const std::string& first_path, const std::string& second_path) {
    States first(first_path);
    States second(second_path);
    if (first.is_save() && second.is_save()) return compare_saves(first, second);

    // One may start later, as the trace of a loaded game does.
    const std::int64_t from = max(first.tick(), second.tick());
    for (States* states : {&first, &second})
        while (!states->ended() && states->tick() < from) states->next();
    if (first.ended() || second.ended()) return {false, "they have no tick in common"};

    std::string last;
    for (; !first.ended() && !second.ended(); first.next(), second.next()) {
        last = first.line();
        if (first.line() == second.line()) continue;
        const std::int64_t tick = first.tick();
        if (const std::int64_t other = second.tick(); other != tick)
            return {false, join("the first goes on to tick ", tick, ", the second to ", other)};
        if (const auto found = first_difference(first.line(), second.line()); !found.empty())
            return {false, join("tick ", tick, ": ", found)};
    }
    if (first.is_save() || second.is_save()) return {true, join("no difference at tick ", from)};
    const std::string span = join("no difference from tick ", from, " to ",
                                  about_file(first_path, [&] { return tick_of(last); }));
    if (first.ended() && second.ended()) return {true, span};
    return {false, join(span, ", where ", first.ended() ? first_path : second_path, " ends")};
}

} // namespace retick::detail
