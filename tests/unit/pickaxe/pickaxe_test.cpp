#include "pickaxe/pickaxe.hpp"

#include "revwalk/commit_walk.hpp"
#include "unit/interruption.hpp"

namespace fossick {
namespace {

// Each commit that matches gives its name, and then the paths that match.
class PickaxeJob {
 public:
  using Question = std::string;  // The needle.

  PickaxeJob(OpenHistory& open, const Question& needle)
      : open_(open),
        walk_({open.table}),
        pickaxe_(*open.table, BlobMatcher(Pattern(needle), {}),
                 {.paths = PathSet(), .is_skipped = [](std::string_view) { return false; }}) {
    walk_.include(open.commit("tip"));
    must(walk_.list(open.reader, SIZE_MAX));
  }

  Result<Rows> resume(ObjectReader& reader) {
    TRY(pickaxe_.scan(reader, walk_.listed()));
    Rows rows;
    for (size_t i = 0; i < pickaxe_.scanned(); ++i) {
      const Pickaxe::Outcome& outcome = pickaxe_.outcome(i);
      if (outcome.failure) rows.push_back(outcome.failure->message());
      if (!outcome.matches.empty()) rows.push_back(open_.name_of(*walk_.listed()[i]));
      for (const Pickaxe::FileMatch& match : outcome.matches) rows.push_back(match.change.path);
    }
    return rows;
  }

 private:
  OpenHistory& open_;
  CommitWalk walk_;
  Pickaxe pickaxe_;
};

TEST(Pickaxe, AgreesWithGitOnARandomHistory) {
  const Rows expected =
      random_history(Storage::kPacked).git("log -Sneedle --no-renames --format=%s --name-only tip");
  ASSERT_GT(expected.size(), 20U);
  for (const Storage storage : kStorages) {
    EXPECT_EQ(answer_of<PickaxeJob>(random_history(storage), "needle", {.threads = 3}), expected)
        << storage;
  }
}

// A step goes down a chain of deltas and up again, which takes more ticks.
TEST(Pickaxe, ResumesAfterAnyTimeout) {
  for (const Storage storage : {Storage::kLoose, Storage::kPacked}) {
    expect_resumable<PickaxeJob>(DrawnHistory(random_drawing(30), storage), "needle",
                                 2 * kFewTicks);
  }
}

}  // namespace
}  // namespace fossick
