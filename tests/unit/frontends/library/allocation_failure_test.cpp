// A program of its own, since it replaces operator new.
#include <atomic>
#include <new>

#include "fossick/fossick.h"
#include "unit/support.hpp"

namespace {

// Allocations fail while this is 0. Below 0, none is counted.
std::atomic<int64_t>& allocations_left() {
  static std::atomic<int64_t> left = -1;
  return left;
}

struct Answer {
  fossick_status status;
  std::string text;
};

Answer call(fossick_reader* reader, const char* tool, const char* arguments,
            int64_t allocations = -1) {
  char* text = nullptr;
  allocations_left() = allocations;
  const fossick_status status = fossick_call(reader, tool, arguments, nullptr, &text, nullptr);
  allocations_left() = -1;
  const std::unique_ptr<char, void (*)(char*)> owned(text, fossick_free);
  return {status, text == nullptr ? "" : text};
}

// Runs out of memory at each point of a call in turn, on a fresh reader each time.
void exhaust(const std::string& options, const char* tool, const char* arguments) {
  std::string expected;
  for (int64_t allocations = -1;; ++allocations) {
    fossick_reader* reader = nullptr;
    ASSERT_EQ(fossick_open(options.c_str(), &reader, nullptr), FOSSICK_OK);
    const std::unique_ptr<fossick_reader, void (*)(fossick_reader*)> owned(reader, fossick_close);
    const Answer starved = call(reader, tool, arguments, allocations);
    if (allocations < 0) expected = starved.text;
    ASSERT_EQ(call(reader, tool, arguments).text, expected) << tool << " after " << allocations;
    if (starved.status == FOSSICK_OK && allocations >= 0) return;
    ASSERT_EQ(starved.status, allocations < 0 ? FOSSICK_OK : FOSSICK_OUT_OF_MEMORY);
  }
}

TEST(CInterface, RunningOutOfMemoryIsAnErrorAndTheReaderStaysUsable) {
  const fossick::Scratch scratch(
      "git init -q; for n in 20 21 22; do seq $n > file; git add file; git commit -qm $n; done; "
      "git tag v; git gc -q");
  const std::string options = R"({"threads": 1, "repository": ")" + scratch.path() + "\"}";
  exhaust(options, "history_search", R"({"needle": "2"})");
  exhaust(options, "history_blame", R"({"path": "file"})");
  exhaust(options, "history_commit", "{}");
  exhaust(options, "history_diff", "{}");
}

}  // namespace

void* operator new(size_t size) {
  void* memory = allocations_left() == 0 ? nullptr : std::malloc(size + 1);
  if (memory == nullptr) throw std::bad_alloc();
  if (allocations_left() > 0) --allocations_left();
  return memory;
}

[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, size_t /*size*/) noexcept {
  std::free(memory);
}
