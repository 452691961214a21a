#include "odb/tree.hpp"

#include <map>

#include "unit/support.hpp"

namespace fossick {
namespace {

// The ids are made of the bytes that could pass for the end of a name.
TEST(Tree, FindsEntryBoundariesAndNamesWhateverTheIdsHold) {
  using std::string_view_literals::operator""sv;
  Dice dice;
  for (int round = 0; round < 300; ++round) {
    const HashKind hash = round % 2 == 0 ? HashKind::kSha1 : HashKind::kSha256;
    std::string tree;
    std::vector<size_t> starts;
    std::map<std::string, std::string> first_ids;
    for (int entry = 0; entry < 30; ++entry) {
      const std::string name = dice.text(1 + dice.below(entry % 5 == 0 ? 30 : 3), "ab");
      const std::string id =
          dice.text(raw_size(hash), round % 3 == 0 ? "\0a "sv : "\0aaaaabbbbbbb4 "sv);
      const size_t start = tree.size();
      append(tree, "100644 ", name, '\0', id);
      starts.resize(tree.size(), start);
      first_ids.emplace(name, id);
    }
    for (size_t at = 0; at < tree.size(); ++at)
      ASSERT_EQ(start_of_entry_at(tree, at, hash), starts[at]);
    for (const auto& [name, id] : first_ids)
      ASSERT_EQ(find_tree_entry(tree, name, hash)->id.raw(), id);
    ASSERT_FALSE(find_tree_entry(tree, "4", hash)->exists());
  }
}

}  // namespace
}  // namespace fossick
