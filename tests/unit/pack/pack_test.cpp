#include "pack/base_cache.hpp"
#include "pack/delta.hpp"
#include "unit/support.hpp"

namespace fossick {
namespace {

TEST(Delta, ReportsWhatItCopied) {
  using std::string_view_literals::operator""sv;
  const Delta delta = Delta::parse("\x06\x08\x91\x03\x03\x02--\x90\x03"sv, 100).take();
  std::string result(delta.result_size(), '\0');
  std::vector<Range> copied;
  ASSERT_TRUE(delta.apply("abcdef", result.data(), &copied).ok());
  EXPECT_EQ(result, "def--abc");
  EXPECT_EQ(copied, (std::vector<Range>{{0, 3}, {5, 8}}));
  EXPECT_FALSE(delta.apply("abcde", result.data()).ok());
}

std::string size_varint(size_t size) {
  std::string bytes;
  for (; size >= 0x80; size >>= 7) bytes += static_cast<char>(size | 0x80);
  return bytes + static_cast<char>(size);
}

TEST(Delta, CopiesWithEveryChoiceOfStoredBytes) {
  Dice dice;
  const std::string base = dice.bytes(17 * kMiB);
  for (unsigned code = 0x80; code <= 0xff; ++code) {
    std::string operands;
    uint64_t fields = 0;
    for (unsigned i = 0; i < 7; ++i) {
      if ((code >> i & 1) == 0) continue;
      operands += static_cast<char>(i == 2 || i == 3 || i == 6 ? 1 : 1 + dice.below(255));
      fields |= uint64_t{byte_at(operands, operands.size() - 1)} << 8 * i;
    }
    const std::string copied =
        base.substr(fields & UINT32_MAX, fields >> 32 == 0 ? 0x10000 : fields >> 32);
    for (const std::string_view insertion : {"", "\x08inserted"}) {
      const std::string expected = concat(copied, insertion.substr(insertion.empty() ? 0 : 1));
      const std::string bytes = concat(size_varint(base.size()), size_varint(expected.size()),
                                       static_cast<char>(code), operands, insertion);
      std::string result(expected.size(), '\0');
      ASSERT_TRUE(Delta::parse(bytes, kMiB).take().apply(base, result.data()).ok()) << code;
      ASSERT_TRUE(result == expected) << code;
    }
  }
}

size_t count_held(BaseCache& cache, size_t objects) {
  size_t held = 0;
  for (uint64_t offset = 0; offset < objects; ++offset) held += cache.find({0, offset}) ? 1U : 0U;
  return held;
}

TEST(BaseCache, GrowsOnlyAsEvictedObjectsReturnAndKeepsItsBound) {
  constexpr size_t kObjects = 1000;
  BaseCache cache(8 * kMiB);
  const BaseCache::Value value{{ObjectType::kBlob, SharedBytes(16 * kKiB)}};
  const auto insert_all = [&] {
    for (uint64_t offset = 0; offset < kObjects; ++offset) cache.insert({0, offset}, value);
  };
  insert_all();
  EXPECT_LE(count_held(cache, kObjects), 64U);
  for (int pass = 0; pass < 5; ++pass) insert_all();
  EXPECT_GT(count_held(cache, kObjects), 480U);
  EXPECT_LE(count_held(cache, kObjects), 512U);
}

}  // namespace
}  // namespace fossick
