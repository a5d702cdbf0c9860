#include "import/json.hpp"

#include <retick/text.hpp>

namespace retick::detail {

Json parse_json(BytesView text) {
    const auto limit_depth = [](int depth, Json::parse_event_t, Json&) {
        if (depth > max_nesting) throw Error(join("it is nested more than ", max_nesting, " deep"));
        return true;
    };
    try {
        return Json::parse(text, limit_depth);
    } catch (const Json::exception& error) {
        const std::string_view message = error.what();
        throw Error(join("it is not valid JSON: ", message.substr(message.find(' ') + 1, 200)));
    }
}

} // namespace retick::detail
