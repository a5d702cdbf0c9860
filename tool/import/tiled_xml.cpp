// Turns Tiled's XML into the shape of its JSON.
#include "import/tiled_document.hpp"

#include <pugixml.hpp>

namespace retick::detail {
namespace {

Json convert(pugi::xml_node element, int depth);

bool is_element(pugi::xml_node node) { return node.type() == pugi::node_element; }

/// From "x,y x,y".
Json points_of(std::string_view text) {
    Json points = Json::array();
    while (!text.empty()) {
        const std::string_view point = text.substr(0, text.find(' '));
        text.remove_prefix(min(text.size(), point.size() + 1));
        if (point.empty()) continue;
        const std::size_t comma = point.find(',');
        if (comma == std::string_view::npos) throw Error("a polygon's point has no comma");
        points.push_back({{"x", point.substr(0, comma)}, {"y", point.substr(comma + 1)}});
    }
    return points;
}

Json cells_of(pugi::xml_node data, bool encoded) {
    if (encoded) return data.text().get();
    Json gids = Json::array();
    for (const pugi::xml_node tile : data.children("tile"))
        gids.push_back(gid_in(tile.attribute("gid").as_string("0")));
    return gids;
}

void add_data(Json& layer, pugi::xml_node data) {
    const bool encoded = !data.attribute("encoding").empty();
    layer["encoding"] = data.attribute("encoding").value();
    layer["compression"] = data.attribute("compression").value();
    for (const pugi::xml_node chunk : data.children("chunk")) {
        Json part;
        for (const char* key : {"x", "y", "width", "height"})
            part[key] = chunk.attribute(key).value();
        part["data"] = cells_of(chunk, encoded);
        layer["chunks"].push_back(std::move(part));
    }
    if (!layer.contains("chunks")) layer["data"] = cells_of(data, encoded);
}

/// A damaged file can have an attribute with the name of a list.
Json& list_in(Json& parent, const char* key) {
    Json& list = parent[key];
    if (!list.is_array()) list = Json::array();
    return list;
}

void add_child(Json& parent, std::string_view parent_name, pugi::xml_node child, int depth) {
    const std::string name = child.name();
    if (name == "properties" || name == "animation") {
        Json& list = list_in(parent, name.c_str());
        for (const pugi::xml_node item : child.children())
            if (is_element(item)) list.push_back(convert(item, depth));
    } else if (name == "data") {
        parent.erase("chunks");
        add_data(parent, child);
    } else if (name == "image") {
        if (!child.child("data").empty())
            throw Error("embedded images are not supported: save the image as a file");
        parent["image"] = child.attribute("source").value();
        parent["transparentcolor"] = child.attribute("trans").value();
    } else if (name == "polygon" || name == "polyline") {
        parent[name] = points_of(child.attribute("points").value());
    } else if (name == "ellipse" || name == "point" || name == "capsule") {
        parent[name] = true;
    } else if (name == "text") {
        parent[name] = {{"text", child.text().get()}};
    } else if (name == "tileoffset" || parent_name == "template" ||
               (parent_name == "tile" && name == "objectgroup")) {
        parent[name] = convert(child, depth);
    } else if (name == "layer" || name == "objectgroup" || name == "imagelayer" ||
               name == "group") {
        Json layer = convert(child, depth);
        layer["type"] = name == "layer" ? "tilelayer" : name;
        list_in(parent, "layers").push_back(std::move(layer));
    } else if (name == "tileset" || name == "tile" || name == "object") {
        list_in(parent, (name + "s").c_str()).push_back(convert(child, depth));
    }
    // The rest, such as terrains, only serves the editor.
}

Json convert(pugi::xml_node element, int depth) {
    if (depth > max_nesting) throw Error(join("it is nested more than ", max_nesting, " deep"));
    Json json = Json::object();
    for (const pugi::xml_attribute attribute : element.attributes())
        json[attribute.name()] = attribute.value();
    const std::string_view name = element.name();
    if (name == "property" && !json.contains("value")) json["value"] = element.text().get();
    for (const pugi::xml_node child : element.children())
        if (is_element(child)) add_child(json, name, child, depth + 1);
    return json;
}

} // namespace

Json json_from_tiled_xml(BytesView text) {
    pugi::xml_document document;
    const pugi::xml_parse_result result = document.load_buffer(text.data(), text.size());
    if (!result) {
        const BytesView before = text.substr(0, static_cast<std::size_t>(result.offset));
        throw Error(join("it is not valid XML: ", result.description(), " on line ",
                         std::ranges::count(before, '\n') + 1));
    }
    Json json = convert(document.document_element(), 0);
    json["type"] = document.document_element().name();
    return json;
}

} // namespace retick::detail
