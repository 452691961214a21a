#include "odb/refs.hpp"

#include <set>

#include "unit/support.hpp"

namespace fossick {
namespace {

TEST(PackedRefs, GiveTheNamesWithAPrefixWhetherSortedOrNot) {
  Dice dice;
  for (int round = 0; round < 2000; ++round) {
    std::set<std::string> names;
    for (size_t count = dice.below(30); count > 0; --count) {
      names.insert("refs/" + dice.text(1 + dice.below(4), "-/ab\xc3"));
    }
    const std::string_view line_end = round % 2 == 0 ? "\n" : "\r\n";
    const std::string id(hex_size(HashKind::kSha1), 'a');
    std::string lines;
    for (const std::string& name : names) {
      append(lines, id, ' ', name, line_end, dice.below(3) == 0 ? concat('^', id, line_end) : "");
    }
    const std::string prefix = "refs/" + dice.text(dice.below(4), "-/ab\xc3");
    std::erase_if(names, [&prefix](const std::string& name) { return !name.starts_with(prefix); });

    for (const std::string_view traits : {"peeled ", "peeled fully-peeled sorted "}) {
      std::vector<std::string> found;
      const Status status = visit_packed_refs(
          concat("# pack-refs with: ", traits, line_end, lines), HashKind::kSha1, prefix,
          [&found](std::string_view name, const RefValue&) { found.emplace_back(name); });
      ASSERT_TRUE(status.ok());
      ASSERT_EQ(found, std::vector(names.begin(), names.end())) << prefix << '\n' << lines;
    }
  }
}

}  // namespace
}  // namespace fossick
