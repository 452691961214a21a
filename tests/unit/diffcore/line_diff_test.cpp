#include "diffcore/line_diff.hpp"

#include "blame/runs.hpp"
#include "unit/support.hpp"

namespace fossick {
namespace {

std::vector<Edit> edits_between(const Lines& before, const Lines& after) {
  return diff_lines(before, after, Whitespace::kSignificant, {}).take();
}

TEST(LineDiff, ItsEditsTurnOneTextIntoTheOther) {
  Dice dice;
  for (int round = 0; round < 3000; ++round) {
    const std::string old_text = dice.text(dice.below(200), "ab\n\n ");
    const std::string new_text = std::string(old_text).replace(
        dice.below(old_text.size() + 1), dice.below(60), dice.text(dice.below(60), "ab\n"));
    const Lines before(old_text);
    const Lines after(new_text);
    std::string patched;
    uint32_t done = 0;
    for (const Edit& edit : edits_between(before, after)) {
      append(patched, before.text_of({done, edit.before.begin}), after.text_of(edit.after));
      done = edit.before.end;
    }
    ASSERT_EQ(patched.append(before.text_of({done, before.size()})), new_text);
  }
}

TEST(LineDiff, AnInsertedBlockSlidesToWhereCodeStarts) {
  const Lines before("@check\ndef a():\n  pass\n\n@check\ndef c():\n  pass\n");
  const Lines after(
      "@check\ndef a():\n  pass\n\n@check\ndef b():\n  pass\n\n@check\ndef c():\n  pass\n");
  EXPECT_EQ(edits_between(before, after), (std::vector<Edit>{{{4, 4}, {4, 8}}}));
}

TEST(LineDiff, StopsAtTheDeadline) {
  Dice dice;
  const std::string first = dice.text(20'000, "ab\n");
  const std::string second = dice.text(20'000, "ab\n");
  const std::atomic<bool> cancelled = true;
  const auto edits = diff_lines(Lines(first), Lines(second), Whitespace::kSignificant,
                                {Deadline(std::chrono::hours(1), &cancelled)});
  EXPECT_EQ(edits.error().kind(), ErrorKind::kCancelled);
}

TEST(LineDiff, GoesOnWhereItWasInterrupted) {
  Dice dice;
  const std::string first = dice.text(60'000, "abc\n");
  const std::string second = dice.text(60'000, "abc\n");
  const std::atomic<bool> cancelled = true;
  PausedDiffs paused;
  const auto attempt = [&] {
    return diff_lines(Lines(first), Lines(second), Whitespace::kSignificant,
                      {Deadline(std::chrono::hours(1), &cancelled), &paused});
  };
  size_t attempts = 1;
  Result<std::vector<Edit>> edits = attempt();
  for (; !edits.ok() && attempts < 1000; ++attempts) edits = attempt();
  ASSERT_TRUE(edits.ok());
  EXPECT_GT(attempts, 2U);
  EXPECT_EQ(*edits, diff_lines(Lines(first), Lines(second), Whitespace::kSignificant, {}).take());
  EXPECT_EQ(paused.memory(), 0U);
}

TEST(LineRuns, EachLineIsPassedOnAsAnEqualOneOrKept) {
  Dice dice;
  for (int round = 0; round < 1000; ++round) {
    const std::string old_text = dice.text(100, "abc\n\n");
    const std::string new_text = dice.text(100, "abc\n\n");
    const Lines before(old_text);
    const Lines after(new_text);
    std::vector<LineRun> kept = {{0, 0, after.size()}};
    std::vector<int> seen(after.size());
    for (const LineRun& run : take_unchanged(kept, edits_between(before, after))) {
      ASSERT_EQ(before.text_of({run.source, run.source + run.size}),
                after.text_of({run.target, run.target + run.size}));
      kept.push_back(run);
    }
    for (const LineRun& run : kept)
      std::for_each_n(seen.begin() + run.target, run.size, [](int& count) { ++count; });
    ASSERT_EQ(seen, std::vector<int>(after.size(), 1));
  }
}

}  // namespace
}  // namespace fossick
