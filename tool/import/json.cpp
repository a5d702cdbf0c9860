#include "import/json.hpp"

#include <retick/text.hpp>

namespace retick::detail {
namespace {

/// The parser's own callback could do this, but it then takes quadratic time on a list of objects.
void limit_nesting(BytesView text) {
    int depth = 0;
    bool quoted = false;
    for (std::size_t index = 0; index < text.size(); ++index) {
        const char c = text[index];
        if (c == '\\') ++index;
        if (c == '"') quoted = !quoted;
        if (!quoted && (c == ']' || c == '}')) --depth;
        if (!quoted && (c == '[' || c == '{') && ++depth > max_nesting)
            throw Error(join("it is nested more than ", max_nesting, " deep"));
    }
}

} // namespace

Json parse_json(BytesView text) {
    limit_nesting(text);
    try {
        return Json::parse(text);
    } catch (const Json::exception& error) {
        const std::string_view message = error.what();
        throw Error(join("it is not valid JSON: ", message.substr(message.find(' ') + 1, 200)));
    }
}

} // namespace retick::detail
