#include "odb/read_ahead.hpp"

#include <atomic>
#include <thread>

#include "unit/support.hpp"

namespace fossick {
namespace {

struct Square {
  size_t value = 0;
  size_t bytes = 0;

  size_t memory() const { return bytes; }
};

class ReadAheadTest : public testing::TestWithParam<size_t> {
 protected:
  ObjectReader& reader() { return reader_; }

 private:
  ObjectStore store_{{}, {}, HashKind::kSha1, {kMiB, kMiB, GetParam()}};
  WorkerPool pool_{GetParam()};
  ObjectReader reader_{store_, pool_, Deadline(std::chrono::minutes(1), nullptr)};
};

TEST_P(ReadAheadTest, GivesTheSameItemsWhereverTheCallerJumps) {
  constexpr size_t kSize = 20'000;
  ReadAhead<Square> squares([](ObjectReader&, size_t index) -> Result<std::optional<Square>> {
    if (index % 1000 == 7) return corrupt("item ", index);
    if (index % 3 == 0) return std::nullopt;
    return Square{index * index, index % 50 == 1 ? kMiB : 0};
  });
  squares.resize(kSize);

  Dice dice;
  size_t index = 0;
  for (int round = 0; round < 50'000; ++round, ++index) {
    if (index >= kSize - 2 || dice.below(2000) == 0) index = dice.below(kSize - 2);
    if (dice.below(500) == 0) squares.pause();
    const size_t expected = index % 3 == 0 && index % 1000 != 7 ? index + 1 : index;
    const auto found = squares.seek(reader(), index, kSize);
    ASSERT_EQ(index, expected);
    ASSERT_EQ(found.ok() ? concat((*found)->value) : found.error().message(),
              index % 1000 == 7 ? concat("item ", index) : concat(index * index));
    ASSERT_LE(squares.memory(), (10 + GetParam()) * kMiB);
  }
}

TEST_P(ReadAheadTest, APauseInterruptsTheHelpersAndWaitsForThem) {
  const bool has_helpers = GetParam() > 1;
  std::atomic<size_t> begun = 0;
  std::atomic<size_t> ended = 0;
  ReadAhead<Square> squares([&](ObjectReader& own, size_t index) -> Result<std::optional<Square>> {
    if (index == 0) return Square();
    const bool is_helper = WorkerPool::worker_number() > 0;
    begun += is_helper ? 1 : 0;
    while (is_helper ? own.deadline().check().ok() : begun == 0) std::this_thread::yield();
    ended += is_helper && own.deadline().check().error().kind() == ErrorKind::kCancelled ? 1 : 0;
    return Square();
  });
  squares.resize(100);
  ASSERT_TRUE(*squares.has_any(reader(), 0, 100));
  while (has_helpers && begun == 0) std::this_thread::yield();
  squares.pause();
  EXPECT_EQ(begun > 0, has_helpers);
  EXPECT_EQ(ended, begun);
}

INSTANTIATE_TEST_SUITE_P(Threads, ReadAheadTest, testing::Values(1, 2, 5));

}  // namespace
}  // namespace fossick
