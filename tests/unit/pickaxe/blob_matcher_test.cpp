#include "pickaxe/blob_matcher.hpp"

#include "unit/support.hpp"

namespace fossick {
namespace {

TEST(BlobMatcher, SeesWhatCrossesTheSeamsOfSkippedStretches) {
  const BlobMatcher matcher(Pattern("needle"), {.forbidden = {"a secret"}});
  const std::vector<Range> stretches = {{0, 300}, {300, 600}, {602, 900}};
  for (const uint32_t seam : {300U, 600U, 602U}) {
    for (uint32_t start = seam - 5; start < seam; ++start) {
      const std::string found = std::string(900, '.').replace(start, 6, "needle");
      EXPECT_EQ(matcher.match({0, found, stretches}).count, 1U) << start;
      const std::string forbidden = std::string(900, '.').replace(start - 2, 8, "a secret");
      EXPECT_TRUE(matcher.match({0, forbidden, stretches}).forbidden) << start;
    }
  }
  EXPECT_TRUE(matcher.match({0, std::string(900, '.'), stretches}).is_empty());
}

}  // namespace
}  // namespace fossick
