// Linked into each game by Emscripten. It passes the calls of src/host/web/page.hpp to the page.
const names = [
    "say",
    "fail",
    "now",
    "random",
    "read",
    "write",
    "erase",
    "write_picture",
    "describe",
    "add_control",
    "add_sound",
    "read_sound",
    "device",
    "show",
    "set_fullscreen",
    "set_modes",
    "copy_text",
    "connect",
    "disconnect",
    "send",
    "receive",
];
addToLibrary(
    Object.fromEntries(names.map((name) => [`page_${name}`, `=Module["page"]["${name}"]`])),
);
