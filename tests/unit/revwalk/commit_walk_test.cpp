#include "revwalk/commit_walk.hpp"

#include "unit/interruption.hpp"

namespace fossick {
namespace {

class LogJob {
 public:
  struct Question {
    std::string tip;
    std::string from;
    std::vector<std::string> paths;
    bool first_parent = false;

    std::string arguments() const {
      return concat(first_parent ? "--first-parent " : "", from, from.empty() ? "" : "..", tip,
                    " -- ", join(paths, " "));
    }
  };

  LogJob(OpenHistory& open, const Question& question)
      : open_(open),
        walk_({.table = open.table,
               .filter = question.paths.empty()
                             ? nullptr
                             : std::make_shared<PathFilter>(*open.table, PathSet(question.paths)),
               .first_parent = question.first_parent}) {
    if (!question.from.empty()) walk_.exclude(open.commit(question.from));
    walk_.include(open.commit(question.tip));
  }

  Result<Rows> resume(ObjectReader& reader, size_t count = SIZE_MAX) {
    TRY(walk_.list(reader, count));
    Rows rows;
    for (const Commit* commit : walk_.listed()) rows.push_back(open_.name_of(*commit));
    return rows;
  }

 private:
  OpenHistory& open_;
  CommitWalk walk_;
};

Rows git_log(const DrawnHistory& history, const LogJob::Question& question) {
  return history.git("log --format=%s " + question.arguments());
}

void expect_log(const DrawnHistory& history, const LogJob::Question& question,
                std::string_view expected) {
  SCOPED_TRACE(question.arguments());
  EXPECT_EQ(join(answer_of<LogJob>(history, question), " "), expected);
  EXPECT_EQ(join(git_log(history, question), " "), expected);
}

// Both branches change `both`. The merge keeps R's `right`, and drops R's change to `dropped`.
Drawing two_branches() {
  return {{"A", "", {{"both", "a"}, {"dropped", "a"}, {"dir/right", "a"}}},
          {"L1", "A", {{"both", "l"}}},
          {"R1", "A", {{"both", "r"}, {"dropped", "r"}}},
          {"L2", "L1", {{"dir/left", "l"}}},
          {"R2", "R1", {{"dir/right", "r"}}},
          {"M", "L2 R2", {{"both", "m"}, {"dir/right", "r"}}}};
}

TEST(CommitWalk, ListsTheNewestFirst) {
  expect_log(DrawnHistory(two_branches()), {"M"}, "M R2 L2 R1 L1 A");
}

TEST(CommitWalk, ListsTiesInTheOrderInWhichItMetThem) {
  const DrawnHistory history({{"A", "", {}, 1},
                              {"B", "A", {}, 1},
                              {"C", "A", {}, 1},
                              {"D", "C", {}, 1},
                              {"E", "A", {}, 1},
                              {"M", "D E B", {}, 1}});
  expect_log(history, {"M"}, "M D E B C A");
}

TEST(CommitWalk, ListsAParentBeforeAChildWhoseClockWasSlow) {
  const DrawnHistory history(
      {{"A", "", {}, 20}, {"slow", "A", {}, 10}, {"B", "A", {}, 30}, {"M", "slow B", {}, 40}});
  expect_log(history, {"M"}, "M B A slow");
}

TEST(CommitWalk, LeavesOutTheAncestorsOfARangesStart) {
  const DrawnHistory history(two_branches());
  expect_log(history, {"M", "L1"}, "M R2 L2 R1");
  expect_log(history, {"L2", "R2"}, "L2 L1");
  expect_log(history, {"L1", "M"}, "");
  expect_log(history, {"M", "M"}, "");
}

// A is an ancestor of every slow commit, but git gives up before it learns so from the last.
TEST(CommitWalk, LooksOnlyAsFarPastSlowClocksAsGitDoes) {
  Drawing drawing = {{"A", "", {}, 50}, {"B", "A", {}, 60}, {"slow1", "A", {}, 1}};
  for (uint64_t i = 2; i <= 7; ++i) {
    drawing.push_back({concat("slow", i), concat("slow", i - 1), {}, i});
  }
  const DrawnHistory history(drawing);
  expect_log(history, {"B", "slow6"}, "B");
  expect_log(history, {"B", "slow7"}, "B A");
}

TEST(CommitWalk, FollowsOnlyFirstParentsOnRequest) {
  const DrawnHistory history(two_branches());
  expect_log(history, {.tip = "M", .first_parent = true}, "M L2 L1 A");
  expect_log(history, {.tip = "M", .from = "R1", .first_parent = true}, "M L2 L1");
  expect_log(history, {.tip = "M", .paths = {"dir/right"}, .first_parent = true}, "M A");
}

TEST(CommitWalk, FollowsOnlyTheParentThatAMergeTookItsPathsFrom) {
  const DrawnHistory history(two_branches());
  expect_log(history, {.tip = "M", .paths = {"dropped"}}, "A");
  expect_log(history, {.tip = "M", .paths = {"dir/right"}}, "R2 A");
  expect_log(history, {.tip = "M", .paths = {"both"}}, "M R1 L1 A");
  expect_log(history, {.tip = "M", .paths = {"dir"}}, "M R2 L2 A");
  expect_log(history, {.tip = "M", .paths = {"dir/left", "dropped"}}, "L2 A");
  expect_log(history, {.tip = "M", .paths = {"absent"}}, "");
}

TEST(CommitWalk, ListsNoMoreThanItIsAskedFor) {
  const DrawnHistory history(two_branches());
  OpenHistory open(history);
  LogJob job(open, {"M"});
  EXPECT_EQ(must(job.resume(open.reader, 2)), (Rows{"M", "R2"}));
  EXPECT_EQ(must(job.resume(open.reader, 3)), (Rows{"M", "R2", "L2"}));
}

TEST(CommitWalk, AgreesWithGitOnARandomHistory) {
  const std::vector<Rows> selections = {{}, {"src"}, {"src/deep", "README"}, {"docs/guide"}};
  Dice dice;
  size_t listed = 0;
  for (size_t round = 0; round < 32; ++round) {
    const LogJob::Question question{concat('c', 40 + dice.below(19)),
                                    round < 8 ? "" : concat('c', dice.below(45)),
                                    selections[round % 4], round % 8 >= 4};
    const Rows expected = git_log(random_history(Storage::kPacked), question);
    listed += expected.size();
    for (const Storage storage : kStorages) {
      EXPECT_EQ(answer_of<LogJob>(random_history(storage), question), expected)
          << question.arguments() << ", " << storage;
    }
  }
  EXPECT_GT(listed, 100U);
}

TEST(CommitWalk, IsUnchangedByHelpersAndByTakingUpTheGraphMidway) {
  const DrawnHistory history(random_drawing(400), Storage::kPackedWithGraph);
  for (const LogJob::Question& question : {LogJob::Question{"tip"}, {"tip", "c20", {"src"}}}) {
    const Rows expected = git_log(history, question);
    for (const size_t threads : {1U, 3U}) {
      OpenHistory open(history, {.threads = threads, .forces_graph = false});
      EXPECT_EQ(must(LogJob(open, question).resume(open.reader)), expected) << threads;
      EXPECT_TRUE(open.table->graph().has_commits());
    }
  }
}

TEST(CommitWalk, ResumesAfterAnyTimeout) {
  for (const LogJob::Question& question : {LogJob::Question{"tip"},
                                           {"tip", "c25"},
                                           {"tip", "", {"src"}},
                                           {"tip", "c25", {"docs", "README"}}}) {
    SCOPED_TRACE(question.arguments());
    for (const Storage storage : kStorages) {
      expect_resumable<LogJob>(random_history(storage), question);
    }
  }
}

}  // namespace
}  // namespace fossick
