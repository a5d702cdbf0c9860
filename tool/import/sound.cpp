#include "host/desktop/sound_file.hpp"
#include "import/formats.hpp"

#include <array>

namespace retick::detail {

void import_sound(Import& import) {
    Bytes file = import.read(import.file());
    std::array<float, 1024> start{};
    if (open_sound(file)->read(start) == 0) throw Error("it holds no sound");
    import.add(import.name(), AssetType::sound, std::move(file));
}

} // namespace retick::detail
