#include "rank/embedder.hpp"

#include <cmath>
#include <numeric>

#include "api/tools/recall/journal_files.hpp"
#include "base/json.hpp"
#include "unit/support.hpp"

namespace fossick {
namespace {

double dot(const std::vector<float>& a, const std::vector<float>& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

TEST(Embedder, AgreesWithSentenceTransformers) {
  const char* folder = std::getenv("FOSSICK_MODEL");
  if (folder == nullptr) GTEST_SKIP() << "needs $FOSSICK_MODEL, from scripts/get-model";
  const Embedder embedder = Embedder::load(folder).take();
  const std::string path = FOSSICK_TESTS_DIR "/unit/rank/reference.json";
  const Json reference = Json::parse(FileBytes::open(path)->view()).take();
  for (const Json& row : *reference.get<Json::Array>()) {
    std::vector<float> expected;
    for (const Json& value : *row["vector"].get<Json::Array>()) {
      expected.push_back(static_cast<float>(*value.get<int64_t>()));
    }
    const std::vector<float> actual = embedder.embed(row["text"].text()).take();
    ASSERT_EQ(actual.size(), expected.size());
    EXPECT_GT(dot(actual, expected) / std::sqrt(dot(actual, actual) * dot(expected, expected)),
              0.999)
        << row["text"].text();
  }
}

TEST(Journal, EverySpellingOfAnOriginIsTheSame) {
  for (const char* url : {"example.invalid/owner/repo", "git@example.invalid:Owner/Repo.git",
                          "ssh://git@example.invalid:2222/owner/repo.git/",
                          "https://user:word@EXAMPLE.invalid/owner/repo"}) {
    EXPECT_EQ(normalise_origin(url), "example.invalid/owner/repo") << url;
  }
}

}  // namespace
}  // namespace fossick
