#include <cctype>
#include <set>

#include "base/byte_search.hpp"
#include "base/digest.hpp"
#include "base/id_table.hpp"
#include "base/index_table.hpp"
#include "unit/support.hpp"

namespace fossick {
namespace {

TEST(ByteSearch, AgreesWithStringFind) {
  Dice dice;
  for (int round = 0; round < 5000; ++round) {
    const std::string text = dice.text(dice.below(500), "aab");
    const std::string needle = dice.text(1 + dice.below(round % 2 == 0 ? 4 : 12), "aab");
    size_t count = 0;
    for (size_t at = text.find(needle); at != kNotFound; at = text.find(needle, at + needle.size()))
      ++count;
    ASSERT_EQ(count_occurrences(text, needle), count) << text << ' ' << needle;
    const size_t from = dice.below(text.size() + 2);
    ASSERT_EQ(find_bytes(text, needle, from), text.find(needle, from));
  }
}

TEST(ByteSearch, FindsCommonEndsAtAnyDistance) {
  Dice dice;
  for (size_t size = 0; size < 2300; ++size) {
    const std::string common = dice.bytes(size);
    const std::string rest = dice.bytes(dice.below(1500));
    ASSERT_EQ(common_prefix_size(concat(common, 'a', rest), concat(common, 'b', rest)), size);
    ASSERT_EQ(common_suffix_size(concat(rest, 'a', common), concat(rest, 'b', common)), size);
    ASSERT_EQ(common_prefix_size(common, common + rest), size);
    ASSERT_EQ(common_suffix_size(rest + common, common), size);
  }
}

TEST(Digest, GivesKnownValues) {
  EXPECT_EQ(hash_object(HashKind::kSha1, ObjectType::kBlob, "").hex(),
            "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391");
  // Cases 2 and 6 of RFC 4231.
  EXPECT_EQ(hmac_sha256("Jefe", "what do ya want for nothing?").hex(),
            "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843");
  EXPECT_EQ(hmac_sha256(std::string(131, '\xaa'),
                        "Test Using Larger Than Block-Size Key - Hash Key First")
                .hex(),
            "60e431591ee0b67f0d8a26aacbf5b77f8e0bc6213728c5140546040f0ee37f54");
}

TEST(ObjectId, IsReadFromHexDigitsOfEitherCaseAndFromNothingElse) {
  Dice dice;
  for (const HashKind kind : {HashKind::kSha1, HashKind::kSha256}) {
    for (size_t place = 0; place < hex_size(kind); ++place) {
      for (int byte = 0; byte < 256; ++byte) {
        std::string hex = dice.text(hex_size(kind), "0123456789abcdefABCDEF");
        hex[place] = static_cast<char>(byte);
        const std::optional<ObjectId> id = ObjectId::from_hex(hex, kind);
        ASSERT_EQ(id ? id->hex() : "", std::isxdigit(byte) != 0 ? lower_case(hex) : "");
      }
    }
  }
}

TEST(IdTable, FindsEveryIdEvenIfTheyAreNotUniform) {
  Dice dice;
  std::set<std::string> ids;
  while (ids.size() < 20'000)
    ids.insert(ids.size() % 2 == 0 ? dice.bytes(20) : dice.text(20, "ab"));
  std::string fanout;
  for (int byte = 0; byte < 256; ++byte) {
    const auto count = std::distance(
        ids.begin(), ids.upper_bound(static_cast<char>(byte) + std::string(19, '\xff')));
    for (const int shift : {24, 16, 8, 0}) fanout += static_cast<char>(count >> shift);
  }
  const std::string rows = join(ids, "");
  const IdTable table = IdTable::parse(fanout, rows, HashKind::kSha1, 20).take();

  uint32_t position = 0;
  for (std::string id : ids) {
    ASSERT_EQ(table.find(ObjectId::from_raw(id)), position++);
    id.back() = 'z';
    ASSERT_EQ(table.find(ObjectId::from_raw(id)).has_value(), ids.contains(id));
  }

  std::vector<ObjectId> wanted;
  while (wanted.size() < 1000) {
    wanted.push_back(dice.below(2) == 0 ? table.at(static_cast<uint32_t>(dice.below(ids.size())))
                                        : ObjectId::from_raw(dice.bytes(20)));
  }
  std::vector<std::optional<uint32_t>> found(wanted.size());
  table.find_all(wanted, [&found](size_t index, uint32_t at) { found[index] = at; });
  for (size_t i = 0; i < wanted.size(); ++i) ASSERT_EQ(found[i], table.find(wanted[i]));
}

TEST(IndexTable, NumbersElementsInOrderThroughGrowthAndCollisions) {
  IndexTable table;
  size_t appended = 0;
  for (int pass = 0; pass < 2; ++pass) {
    for (uint32_t value = 0; value < 1000; ++value) {
      const auto is_value = [value](uint32_t index) { return index == value; };
      ASSERT_EQ(table.find_or_add(value % 7, is_value, [&appended] { ++appended; }), value);
    }
  }
  EXPECT_EQ(appended, 1000U);
  EXPECT_EQ(table.find(3, [](uint32_t) { return false; }), std::nullopt);
}

}  // namespace
}  // namespace fossick
