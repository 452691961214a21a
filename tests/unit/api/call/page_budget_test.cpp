#include "api/call/page_budget.hpp"

#include "unit/support.hpp"

namespace fossick {
namespace {

// The page that a budget stands for, written out.
std::string page_json(std::string_view text, Labels labels, bool has_cursor) {
  Json page = Json().add("text", text).add("labels", Json::array_of(label_names(labels)));
  if (has_cursor) page.add("nextCursor", std::string(kCursorSize, '0'));
  return page.dump();
}

PageBudget started(size_t max_bytes) {
  PageBudget budget(max_bytes, 0);
  budget.start(page_json("", 0, false).size());
  return budget;
}

TEST(PageBudget, AcceptsExactlyWhatFitsWithItsLabelsAndCursor) {
  for (const Labels labels : {Labels(), kShallow, kShallow | kPathsExcluded | kPartialClone}) {
    for (const bool is_last : {false, true}) {
      const size_t size = page_json("abc", labels, !is_last).size();
      EXPECT_TRUE(started(size).add(3, {labels, is_last}));
      EXPECT_FALSE(started(size - 1).add(3, {labels, is_last}));
    }
  }
}

TEST(PageBudget, TakesNoLabelFromWhatDoesNotFit) {
  PageBudget budget = started(100);
  EXPECT_FALSE(budget.add(100, {kShallow}));
  EXPECT_EQ(budget.labels(), 0U);
}

TEST(PageBudget, CutsTextAtALineOrACharacterWithinTheBound) {
  Dice dice;
  for (int round = 0; round < 3000; ++round) {
    std::string text;
    for (size_t count = dice.below(80); count > 0; --count)
      text += std::array{"a", "é", "\"", "\x01", "\n", "😀"}.at(dice.below(6));
    const size_t max_bytes = 70 + dice.below(200);
    const std::string_view piece = started(max_bytes).add_text(text, {.is_last = true});
    const bool is_cut = piece.size() < text.size();
    ASSERT_TRUE(text.starts_with(piece) && is_utf8(piece));
    ASSERT_LE(page_json(piece, 0, is_cut).size(), max_bytes);
    ASSERT_EQ(is_cut, page_json(text, 0, false).size() > max_bytes);
    ASSERT_TRUE(!is_cut || !piece.contains('\n') || piece.ends_with('\n'));
  }
}

TEST(PageBudget, RefusesOnlyAnEntryThatDoesNotFitAlone) {
  struct Position {
    uint64_t next = 0;
  };
  Served<std::vector<std::string>> list;
  PageBudget full = started(30);
  const Answer<bool> refused =
      add_entry(full, list.edit(), ServedText("a long entry"), {}, "one", Position{7});
  EXPECT_EQ(refused.error().code, &codes::kResponseBound);
  EXPECT_EQ(unpack_position<Position>(refused.error().skip.value()).next, 7U);

  PageBudget budget = started(80);
  EXPECT_TRUE(*add_entry(budget, list.edit(), ServedText("a long entry"), {}, "one"));
  EXPECT_FALSE(*add_entry(budget, list.edit(), ServedText("a long entry"), {}, "one"));
  EXPECT_EQ(list->size(), 1U);
}

}  // namespace
}  // namespace fossick
