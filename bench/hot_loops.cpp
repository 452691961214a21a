// Microbenchmarks of the loops in which the profiles spend their time, beside inflating.
#include <benchmark/benchmark.h>

#include <random>

#include "base/byte_search.hpp"
#include "base/json_writer.hpp"
#include "diffcore/line_diff.hpp"
#include "diffcore/similarity.hpp"
#include "odb/tree.hpp"
#include "pack/delta.hpp"

namespace fossick {
namespace {

// 4,000 lines like code. Every `edit_gap`th differs from the same call's with another `variant`.
std::string source_text(size_t edit_gap = 1, size_t variant = 0) {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): every run has the same input.
  std::string text;
  for (size_t line = 1; line <= 4000; ++line) {
    const size_t value = random() % 100'000 + (line % edit_gap == 0 ? variant : 0);
    append(text, line % 7 == 0 ? "}\n\n" : "", "\tresult = compute(\"name\", ", value, ");\n");
  }
  return text;
}

template <class Work>
void measure(benchmark::State& state, size_t bytes, const Work& work) {
  for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(work());
  state.SetBytesProcessed(state.iterations() * static_cast<int64_t>(bytes));
}

void count_needle(benchmark::State& state, std::string_view needle) {
  const std::string text = source_text();
  measure(state, text.size(), [&] { return count_occurrences(text, needle); });
}
BENCHMARK_CAPTURE(count_needle, rare, "parse_header");
BENCHMARK_CAPTURE(count_needle, on_every_line, "compute");
BENCHMARK_CAPTURE(count_needle, one_byte, "e");

void diff_versions(benchmark::State& state) {
  const auto gap = static_cast<size_t>(state.range(0));
  const std::string before = source_text(gap, 0);
  const std::string after = source_text(gap, 1);
  measure(state, before.size(),
          [&] { return diff_without_context(before, after, Whitespace::kSignificant, {}).ok(); });
}
BENCHMARK(diff_versions)->Arg(2500)->Arg(500)->Arg(5);

void take_fingerprint(benchmark::State& state) {
  const std::string text = source_text();
  measure(state, text.size(), [&] { return Fingerprint(text).content_size(); });
}
BENCHMARK(take_fingerprint);

void escape_json(benchmark::State& state) {
  const std::string text = source_text();
  measure(state, text.size(), [&] { return to_json(text, 2 * text.size()).size(); });
}
BENCHMARK(escape_json);

void apply_copies(benchmark::State& state) {
  const std::string base(0x4000, 'x');
  std::string instructions = "\x80\x80\x01\x80\x80\x01";  // Both sizes are 0x4000.
  for (char block = 0; block < 0x40; ++block) append(instructions, "\xa2", block, "\x01");
  const Delta delta = Delta::parse(instructions, base.size()).take();
  std::string result = base;
  measure(state, base.size(), [&] { return delta.apply(base, result.data()).ok(); });
}
BENCHMARK(apply_copies);

void find_last_entry(benchmark::State& state) {
  std::string tree;
  for (int entry = 1000; entry < 2000; ++entry)
    append(tree, "100644 file-", entry, ".c", '\0', std::string(20, '#'));
  measure(state, tree.size(),
          [&] { return find_tree_entry(tree, "file-1999.c", HashKind::kSha1).ok(); });
}
BENCHMARK(find_last_entry);

}  // namespace
}  // namespace fossick
