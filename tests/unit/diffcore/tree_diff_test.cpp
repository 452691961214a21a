#include "diffcore/tree_diff.hpp"

#include <format>

#include "unit/interruption.hpp"

namespace fossick {
namespace {

// A row of `git diff-tree --raw`.
std::string raw_row(std::string_view path, const Entry& before, const Entry& after) {
  const auto hex = [](const Entry& entry) {
    return entry.exists() ? entry.id.hex() : std::string(40, '0');
  };
  const bool keeps_type = before.mode == after.mode || (before.is_regular() && after.is_regular());
  const char status = !before.exists() ? 'A' : !after.exists() ? 'D' : keeps_type ? 'M' : 'T';
  return std::format(":{:06o} {:06o} {} {} {}\t{}", std::to_underlying(before.mode),
                     std::to_underlying(after.mode), hex(before), hex(after), status, path);
}

class TreeDiffJob {
 public:
  struct Question {
    std::string before;
    std::string after;
    std::vector<std::string> paths;
    size_t max_path_bytes = SIZE_MAX;
  };

  TreeDiffJob(OpenHistory& open, const Question& question)
      : paths_(question.paths),
        diff_(open.trees(question.before, question.after), paths_, question.max_path_bytes) {}

  Result<Rows> resume(ObjectReader& reader) {
    TRY(diff_.finish(reader, [this](std::string_view path, const Entry& old, const Entry& now) {
      rows_.push_back(raw_row(path, old, now));
      return true;
    }));
    return rows_;
  }

 private:
  PathSet paths_;
  TreeDiff diff_;
  Rows rows_;
};

// `expected` has a status letter, a colon and a path for each change.
void expect_changes(const DrawnHistory& history, const TreeDiffJob::Question& question,
                    std::string_view expected) {
  Rows rows = answer_of<TreeDiffJob>(history, question);
  EXPECT_EQ(rows, history.git(concat("diff-tree -r ", question.before, ' ', question.after, " -- ",
                                     join(question.paths, " "))));
  for (std::string& row : rows) row.erase(0, row.find('\t') - 1)[1] = ':';
  EXPECT_EQ(join(rows, " "), expected);
}

bool passed_a_bound(const auto& result) {
  return !result.ok() && result.error().kind() == ErrorKind::kOutputTooLarge;
}

Drawing four_changes() {
  return {{"A", "", {{"dir/same", "a"}, {"dir/sub/x", "a"}, {"dir/y", "a"}, {"dirt", "a"}}},
          {"B", "A", {{"dir/sub/x", "b"}, {"dir/y", kDeleted}, {"dirt", "b"}, {"new/z", "b"}}}};
}

TEST(TreeDiff, OrdersAFolderAsIfItsNameEndedInASlash) {
  const DrawnHistory history(
      {{"A", "", {{"a", "file"}}},
       {"B", "A", {{"a", kDeleted}, {"a0", ""}, {"a/x", ""}, {"a.c", ""}, {"a-b/x", ""}}}});
  expect_changes(history, {"A", "B"}, "D:a A:a-b/x A:a.c A:a/x A:a0");
  expect_changes(history, {"B", "A"}, "A:a D:a-b/x D:a.c D:a/x D:a0");
}

TEST(TreeDiff, SeesAChangeOfModeOrTypeAsOneChange) {
  const DrawnHistory history({{"A", "", {{"link", "x"}, {"module", "x"}, {"script", "x"}}},
                              {"B",
                               "A",
                               {{"link", "x", Mode::kSymlink},
                                {"module", std::string(40, '1'), Mode::kSubmodule},
                                {"script", "x", Mode::kExecutable}}}});
  expect_changes(history, {"A", "B"}, "T:link T:module M:script");
  expect_changes(history, {"B", "B"}, "");
}

TEST(TreeDiff, SelectsPathsByWholeSegments) {
  const DrawnHistory history(four_changes());
  expect_changes(history, {"A", "B", {"dir"}}, "M:dir/sub/x D:dir/y");
  expect_changes(history, {"A", "B", {"new/z", "dir/sub/"}}, "M:dir/sub/x A:new/z");
  expect_changes(history, {"A", "B", {"dir/y", "dir"}}, "M:dir/sub/x D:dir/y");
  expect_changes(history, {"A", "B", {"di", "dirt/", "dirt/x", "dir/same"}}, "");
}

TEST(TreeDiff, TakesTheEmptyIdForTheEmptyTreeAndStopsWhenTold) {
  const DrawnHistory history(four_changes());
  OpenHistory open(history);
  Rows added;
  must(visit_changes(open.reader, {.after = open.commit("A").tree()}, PathSet(), SIZE_MAX,
                     [&](std::string_view path, const Entry& before, const Entry&) {
                       if (!before.exists()) added.emplace_back(path);
                       return added.size() < 2;
                     }));
  EXPECT_EQ(added, (Rows{"dir/same", "dir/sub/x"}));
}

TEST(TreeDiff, KeepsFailingPastItsBoundOnPathBytes) {
  const DrawnHistory history(four_changes());
  const size_t bytes = std::string_view("dir/sub/x dir/y dirt new/z ").size();
  EXPECT_EQ(answer_of<TreeDiffJob>(history, {"A", "B", {}, bytes}).size(), 4U);
  OpenHistory open(history);
  TreeDiffJob job(open, {"A", "B", {}, bytes - 1});
  EXPECT_TRUE(passed_a_bound(job.resume(open.reader)));
  EXPECT_TRUE(passed_a_bound(job.resume(open.reader)));
}

TEST(TreeDiff, FailsPastItsBoundOnDepth) {
  const std::string folders = join(Rows(kMaxTreeDepth, "d"), "/");
  const DrawnHistory history(
      {{"A", ""}, {"B", "A", {{folders + "/f", ""}}}, {"C", "A", {{folders + "/d/f", ""}}}});
  EXPECT_EQ(answer_of<TreeDiffJob>(history, {"A", "B"}).size(), 1U);
  OpenHistory open(history);
  EXPECT_TRUE(passed_a_bound(TreeDiffJob(open, {"A", "C"}).resume(open.reader)));
}

// More folders than finish_together() takes turns, and more files than pass between two checks.
Drawing many_folders() {
  Drawing drawing = {{"A", ""}, {"B", "A"}, {"C", "B", {{"one", "c"}}}};
  Dice dice;
  for (size_t i = 0; i < 300; ++i) {
    const std::string path =
        concat(dice.text(1, "abcdef"), '/', dice.text(1, "abcdefg"), '/', dice.text(1, "abcdefgh"));
    drawing[i % 2].files.push_back({path, dice.text(1, "xyz")});
  }
  return drawing;
}

TEST(TreeDiff, FinishesTogetherUpToTheFirstThatIsTooLarge) {
  const DrawnHistory history(many_folders());
  OpenHistory open(history);
  const PathSet all;
  TreeDiff large(open.trees("A", "B"), all, SIZE_MAX);
  TreeDiff empty(open.trees("B", "B"), all, SIZE_MAX);
  TreeDiff small(open.trees("B", "C"), all, SIZE_MAX);
  TreeDiff bounded(open.trees("A", "C"), all, 20);
  TreeDiff given_up(open.trees("C", "A"), all, SIZE_MAX);
  std::array<Rows, 5> rows;
  const std::vector<Status> outcomes =
      finish_together(open.reader, std::array{&large, &empty, &small, &bounded, &given_up},
                      [&](size_t i, std::string_view path, const Entry& old, const Entry& now) {
                        rows.at(i).push_back(raw_row(path, old, now));
                      });
  ASSERT_EQ(outcomes.size(), 4U);
  EXPECT_TRUE(outcomes[0].ok() && outcomes[1].ok() && outcomes[2].ok());
  EXPECT_TRUE(passed_a_bound(outcomes[3]));
  EXPECT_EQ(rows[0], history.git("diff-tree -r A B"));
  EXPECT_EQ(rows[1], Rows());
  EXPECT_EQ(rows[2], history.git("diff-tree -r B C"));
  EXPECT_FALSE(given_up.finished());
}

TEST(TreeDiff, ResumesAfterAnyTimeout) {
  for (const Storage storage : {Storage::kLoose, Storage::kPacked}) {
    const DrawnHistory history(many_folders(), storage);
    expect_resumable<TreeDiffJob>(history, {"A", "B"});
    expect_resumable<TreeDiffJob>(history, {"A", "B", {"a", "b", "c/d", "d", "e", "f"}});
  }
}

}  // namespace
}  // namespace fossick
