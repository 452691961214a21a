#include "fossick/reader.hpp"

#include <thread>

#include "base/json.hpp"
#include "fossick/fossick.h"
#include "unit/support.hpp"

namespace fossick {
namespace {

// Long enough for workers to walk ahead.
const std::string& repository() {
  static const Scratch scratch(R"sh(
      git init -q -b main
      for n in $(seq 600); do
        printf 'commit refs/heads/main\ncommitter T <t@example.invalid> %d +0000\ndata <<.\nstep %d\n.\n' "$n" "$n"
        printf 'M 644 inline file\ndata <<.\n%s\n.\n' "$(seq -f 'line %g' $((n / 10 + 1)))"
      done | git fast-import --quiet)sh");
  return scratch.path();
}

TEST(Reader, ServesTypedPagesWithTheirJsonAndCitation) {
  Reader reader({.repository = repository()});
  const auto first = reader.log({.limit = 2});
  ASSERT_TRUE(first);
  EXPECT_EQ(first->commits.at(1).subject, "step 599");
  EXPECT_EQ(first.text, reader.call("history_log", R"({"limit": 2})").text);
  EXPECT_EQ(first.citation.revisions, std::vector{first->commits.at(0).commit});
  EXPECT_EQ(first.citation.sha256.size(), 64U);
  EXPECT_EQ(reader.log({.cursor = first->next_cursor.value()})->commits.at(0).subject, "step 598");
  EXPECT_EQ(reader.show({.path = "file", .end_line = 1})->text, "line 1\n");
  EXPECT_EQ(reader.search({.needle = "line 61"})->matches.at(0).subject, "step 600");
  EXPECT_TRUE(reader.tools_json().contains(R"("name":"history_grep")"));
}

TEST(Reader, RefusesAModelAndThrowsAtAHost) {
  Reader reader({.repository = repository()});
  const auto refused = reader.show({.path = "absent"});
  EXPECT_FALSE(refused);
  EXPECT_EQ(refused.refusal.value().code, "history-path-missing");
  EXPECT_EQ(reader.call("history_log", "{").refusal.value().code, "history-arguments-invalid");
  EXPECT_THROW(std::ignore = refused->text, UsageError);
  EXPECT_THROW(reader.call("history_nothing", "{}"), UsageError);
  EXPECT_THROW(Reader({.repository = repository(), .secrets = {"short"}}), UsageError);
}

TEST(Reader, ACancelledCallLeavesItUsable) {
  Reader reader({.repository = repository()});
  const Cancellation cancelled = true;
  EXPECT_EQ(reader.blame({.path = "file"}, &cancelled).refusal.value().code, "history-cancelled");
  EXPECT_EQ(reader.blame({.path = "file"})->total_lines, 61U);
}

std::string transcript(Reader& reader, int variant) {
  const std::string old =
      reader.search({.needle = concat("line ", 10 + variant)})->matches.at(0).commit;
  return concat(reader.blame({.path = "file", .start_line = 1 + variant}).text,
                reader.log({.path = "file"}).text, reader.diff({.base = old}).text,
                reader.commit({.revision = old}).text, reader.grep({.needle = "1"}).text);
}

TEST(Reader, ManyThreadsShareOneAndEachHasItsOwn) {
  Reader alone({.repository = repository(), .threads = 1});
  Reader shared({.repository = repository(), .threads = 4, .limits = {.cache_max_bytes = 200'000}});
  std::vector<std::jthread> threads;
  threads.reserve(8);
  for (int i = 0; i < 8; ++i) {
    threads.emplace_back([&shared, variant = i % 3, expected = transcript(alone, i % 3)] {
      for (int round = 0; round < 3; ++round) {
        Reader own({.repository = repository(), .threads = 3});
        EXPECT_EQ(transcript(own, variant), expected);
        EXPECT_EQ(transcript(shared, variant), expected);
      }
    });
  }
}

TEST(Reader, LetsOnlyAHostSendAnUnlistedArgument) {
  Reader reader({.repository = repository()});
  const auto log = reader.ask(LogRequest{.max_count = 3});
  EXPECT_EQ(log->commits.size(), 3U);
  EXPECT_FALSE(log->next_cursor);
  EXPECT_EQ(reader.call("history_log", R"({"maxCount": 3})").refusal.value().code,
            "history-arguments-invalid");
}

std::string take(char*& text) {
  const std::unique_ptr<char, void (*)(char*)> owned(std::exchange(text, nullptr), fossick_free);
  return owned ? owned.get() : "(null)";
}

TEST(CInterface, ReportsEachOutcome) {
  fossick_reader* reader = nullptr;
  char* text = nullptr;
  char* details = nullptr;
  EXPECT_EQ(fossick_open(R"({"nonsense": 1})", &reader, &text), FOSSICK_ERROR);
  EXPECT_TRUE(take(text).starts_with("unknown option 'nonsense'"));
  EXPECT_EQ(fossick_call(reader, "history_log", nullptr, nullptr, &text, nullptr), FOSSICK_ERROR);
  EXPECT_EQ(take(text), "a required pointer is NULL");

  ASSERT_EQ(fossick_open(Json().add("repository", repository()).dump().c_str(), &reader, nullptr),
            FOSSICK_OK);
  EXPECT_EQ(fossick_list_tools(reader, &text), FOSSICK_OK);
  EXPECT_TRUE(take(text).starts_with(R"([{"name":"history_show")"));
  fossick_cancellation* cancellation = fossick_cancellation_new();
  EXPECT_EQ(fossick_call(reader, "history_log", nullptr, cancellation, &text, &details),
            FOSSICK_OK);
  EXPECT_TRUE(take(text).starts_with(R"({"commits":[)"));
  EXPECT_TRUE(take(details).starts_with(R"({"tool":"history_log")"));
  fossick_cancel(cancellation);
  EXPECT_EQ(fossick_call(reader, "history_log", "{}", cancellation, &text, &details),
            FOSSICK_REFUSED);
  EXPECT_TRUE(take(text).starts_with("Fossick refused"));
  EXPECT_TRUE(take(details).starts_with(R"({"code":"history-cancelled")"));
  fossick_cancellation_free(cancellation);
  fossick_close(reader);
}

}  // namespace
}  // namespace fossick
