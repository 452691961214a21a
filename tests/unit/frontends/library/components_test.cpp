#include "fossick/reader.hpp"
#include "unit/support.hpp"

namespace fossick {
namespace {

TEST(Reader, BindsReadsCitesAndRecalls) {
  const Scratch scratch(
      "git init -q; printf 'one\\ntwo\\n' > a.txt; git add .; git commit -qm Count");
  Reader reader({.repository = scratch.path(), .sources = {"a.txt"}});
  const std::string span = reader.list_sources()->spans.at(1).span_id;
  const CiteSourceRequest claim{"The second word is two.", {span}};
  EXPECT_EQ(reader.cite_source(claim).refusal.value().code, "span-not-read");
  EXPECT_EQ(reader.read_source({{span}})->spans.at(0).locator.line, 2);
  EXPECT_EQ(reader.begin_step().sources.at(0).read_bytes, 4);
  EXPECT_EQ(reader.preload().sources.at(0).spans.at(0).text, "one\n");
  EXPECT_EQ(reader.coverage().sources.at(0).status, "complete");

  const char* patch = "--- /dev/null\n+++ b/a.md\n@@ -0,0 +1 @@\n+The second word is two.\n";
  EXPECT_EQ(reader.check_citations(patch).limitation, "source-citation-gaps");
  EXPECT_TRUE(reader.cite_source(claim));
  EXPECT_TRUE(reader.check_citations(patch).uncited.empty());
  EXPECT_EQ(reader.read_history()->entries.at(0).intent, "Count");

  EXPECT_THROW(Reader({.repository = scratch.path(), .sources = {"b.txt"}}), EvidenceError);
  EXPECT_THROW(Reader({.repository = scratch.path()}).preload(), UsageError);
}

}  // namespace
}  // namespace fossick
