#include "fossick/reader.hpp"
#include "unit/drawn_history.hpp"

namespace fossick {
namespace {

Reader open_reader(Limits limits = {}, std::string cursor_key = "") {
  static const DrawnHistory history({{"one", "", {{"a", "needle\n"}, {"b", "1\n"}}},
                                     {"two", "one", {{"a", "none\n"}}},
                                     {"three", "two", {{"a", "needle\n"}}},
                                     {"four", "three", {{"b", "2\n"}}}});
  limits.log_max_entries = limits.pickaxe_max_commits_scanned = 1;
  return Reader({.repository = history.path(),
                 .revision = "four",
                 .cursor_key = std::move(cursor_key),
                 .limits = limits});
}

std::string cursor_of(const Reply& reply) { return reply.continuation().value(); }
std::string code_of(const Reply& reply) { return reply.refusal ? reply.refusal->code : "served"; }

TEST(Cursors, AreTheSameInEveryReader) {
  EXPECT_EQ(cursor_of(open_reader().log()), cursor_of(open_reader().log()));
  EXPECT_NE(cursor_of(open_reader().log()), cursor_of(open_reader().log({.path = "a"})));
}

TEST(Cursors, TellNothingOfANeedleWithoutTheHostsKey) {
  const auto cursor = [](const char* key) {
    return cursor_of(open_reader({}, key).search({.needle = "needle"}));
  };
  EXPECT_NE(cursor(""), cursor(""));
  EXPECT_NE(cursor("one key"), cursor("another"));
  EXPECT_EQ(cursor("one key"), cursor("one key"));
}

TEST(Cursors, DependOnALaterArgumentOnlyWhenItIsSet) {
  Reader reader = open_reader();
  EXPECT_NE(cursor_of(reader.log({.max_count = 3})), cursor_of(reader.log()));
  EXPECT_NE(cursor_of(reader.log({.max_count = 3})), cursor_of(reader.log({.max_count = 4})));
}

TEST(Cursors, GiveTheSamePageEachTime) {
  Reader reader = open_reader();
  const std::string second = cursor_of(reader.log());
  const auto page = reader.log({.cursor = second});
  EXPECT_EQ(reader.log({.cursor = cursor_of(page)})->commits.at(0).subject, "two");
  EXPECT_EQ(reader.log({.cursor = second}).text, page.text);
}

TEST(Cursors, AcceptOnlyRepeatedArgumentsThatAgree) {
  Reader reader = open_reader();
  const auto first = reader.search({.needle = "needle", .paths = {"a", "b"}});
  const std::string cursor = cursor_of(first);
  const std::string tip = first.citation.revisions.at(0);
  const auto code = [&](SearchRequest request) {
    request.cursor = cursor;
    return code_of(reader.search(request));
  };
  EXPECT_EQ(code({.paths = {"b", "a"}}), "served");
  EXPECT_EQ(code({.range = {.to = "head"}}), "served");
  EXPECT_EQ(code({.range = {.to = tip.substr(0, 7)}}), "served");
  EXPECT_EQ(code({.mode = "count"}), "served");
  EXPECT_EQ(code({.range = {.to = tip.substr(0, 4)}}), "history-cursor-invalid");
  EXPECT_EQ(code({.range = {.from = tip}}), "history-cursor-invalid");
  EXPECT_EQ(code({.needle = "other"}), "history-cursor-invalid");
  EXPECT_EQ(code({.paths = {"a"}}), "history-cursor-invalid");
  EXPECT_EQ(code({.counts = true}), "history-cursor-invalid");
}

TEST(Cursors, BelongToOneToolAndOneReader) {
  Reader reader = open_reader();
  const std::string cursor = cursor_of(reader.log());
  EXPECT_EQ(code_of(reader.tags({.cursor = cursor})), "history-cursor-invalid");
  EXPECT_EQ(code_of(open_reader().log({.cursor = cursor})), "history-cursor-invalid");
}

TEST(Cursors, ExpireInTheOrderOfTheirLastUse) {
  Reader reader = open_reader({.cursors_max_per_tool_set = 2});
  const std::string unused = cursor_of(reader.log());
  const std::string used = cursor_of(reader.log({.path = "b"}));
  EXPECT_EQ(code_of(reader.log({.cursor = used})), "served");
  EXPECT_TRUE(reader.log({.path = "a"})->next_cursor);
  EXPECT_EQ(code_of(reader.log({.cursor = unused})), "history-cursor-invalid");
  EXPECT_EQ(code_of(reader.log({.cursor = used})), "served");
}

}  // namespace
}  // namespace fossick
