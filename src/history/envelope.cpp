#include "history/envelope.hpp"

#include "assets/digest.hpp"
#include "assets/spelling.hpp"

#include <retick/text.hpp>

namespace retick::detail {
namespace {

constexpr std::uint32_t version = 1;

} // namespace

Seal seal_for(const FileSort& sort, BytesView contents) {
    const std::array<std::uint64_t, 2> measures{contents.size(), digest(contents)};
    Seal seal{};
    const std::size_t lead = sort.magic.copy(seal.data(), seal.size());
    std::memcpy(seal.data() + lead, &version, sizeof version);
    std::memcpy(seal.data() + lead + sizeof version, measures.data(), sizeof measures);
    return seal;
}

Bytes sealed(const FileSort& sort, BytesView contents) {
    if (contents.size() > max_stored_size - sizeof(Seal))
        throw Error(join("the ", sort.name, " would be larger than the limit of 1 GiB"));
    const Seal seal = seal_for(sort, contents);
    Bytes file;
    file.reserve(seal.size() + contents.size());
    file.append(seal.data(), seal.size()).append(contents);
    return file;
}

BytesView unsealed(const FileSort& sort, BytesView file) {
    for (const FileSort& other : {replay_file, save_file, data_file})
        if (other.magic != sort.magic && file.starts_with(other.magic))
            throw Error(join("it is a ", other.name, ", not a ", sort.name));
    if (!sort.magic.starts_with(file.substr(0, sort.magic.size())))
        throw Error(join("it is not a Retick ", sort.name));
    ByteReader in(file);
    in.raw(sort.magic.size());
    if (const auto found = in.fixed<std::uint32_t>(); found != version)
        throw Error(join("it has format version ", found, ", and this build reads ", version,
                         ": use a newer one"));
    const auto size = in.fixed<std::uint64_t>();
    const auto checksum = in.fixed<std::uint64_t>();
    const BytesView contents = in.raw(size);
    if (checksum != digest(contents) || in.left() != 0)
        throw Error("it is damaged (its checksum is wrong)");
    return contents;
}

void expect_title(const FileSort& sort, std::string_view found, std::string_view title) {
    if (found != title)
        throw Error(join("it is a ", sort.name, " of ", quoted_text(found), ", not of ",
                         quoted_text(title)));
}

} // namespace retick::detail
