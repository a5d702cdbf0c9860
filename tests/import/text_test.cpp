#include "importing.hpp"

namespace retick::detail {
namespace {

std::string imported(const std::string& name, const Bytes& contents) {
    const Scratch folder;
    const Pack pack = pack_of(folder.write(name, contents));
    return std::string(pack.text(pack.find(name)));
}

TEST(TextFiles, MarksAndLineBreaksOfAnySystemGiveTheSameText) {
    EXPECT_EQ(imported("a.TXT", "\xef\xbb\xbfé\r\n\r\ntwo\rthree\n"), "é\n\ntwo\nthree\n");
    EXPECT_EQ(imported("a.csv", little_words({0xfeff, 0xe9, '\r', '\n', 0xd83d, 0xde00})),
              "é\n\U0001f600");
    EXPECT_EQ(imported("a.json", big_words({0xfeff, '[', '1', ']'})), "[1]");
    EXPECT_EQ(imported("a.txt", ""), "");
}

TEST(TextFiles, OtherEncodingsAreRefusedWithTheLine) {
    EXPECT_TRUE(
        refuses([] { imported("a.txt", "one\r\ntwo\r\ncaf\xe9!"); }, "a.txt: line 3 is not UTF-8"));
    EXPECT_TRUE(
        refuses([] { imported("a.txt", little_words({'h', 'i'})); }, "line 1 is not UTF-8"));
    EXPECT_TRUE(refuses([] { imported("a.txt", little_words({0xfeff, 0xd83d})); }, "UTF-16"));
}

} // namespace
} // namespace retick::detail
