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
