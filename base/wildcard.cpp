#include "base/wildcard.hpp"

#include <array>
#include <utility>

#include "base/bytes.hpp"
#include "base/strings.hpp"

namespace fossick {
namespace {

using ByteSet = std::bitset<256>;

void add_range(ByteSet& bytes, uint8_t first, uint8_t last) {
  for (size_t byte = first; byte <= last; ++byte) bytes.set(byte);
}

// Returns false for an unknown name.
bool add_named_class(ByteSet& bytes, std::string_view name) {
  constexpr auto kRanges =
      std::to_array<std::pair<std::string_view, std::string_view>>({{"alnum", "09AZaz"},
                                                                    {"alpha", "AZaz"},
                                                                    {"blank", "\t\t  "},
                                                                    {"cntrl", "\1\37\177\177"},
                                                                    {"digit", "09"},
                                                                    {"graph", "!~"},
                                                                    {"lower", "az"},
                                                                    {"print", " ~"},
                                                                    {"punct", "!/:@[`{~"},
                                                                    {"space", "\t\n\r\r  "},
                                                                    {"upper", "AZ"},
                                                                    {"xdigit", "09AFaf"}});
  for (auto [known, ranges] : kRanges) {
    if (known != name) continue;
    for (; !ranges.empty(); ranges.remove_prefix(2))
      add_range(bytes, byte_at(ranges, 0), byte_at(ranges, 1));
    return true;
  }
  return false;
}

uint8_t take_escaped(std::string_view& pattern) {
  if (pattern.size() > 1) skip_prefix(pattern, "\\");
  return take_byte(pattern);
}

ByteSet in_both_cases(ByteSet bytes) {
  for (size_t lower = 'a', upper = 'A'; lower <= 'z'; ++lower, ++upper)
    bytes[lower] = bytes[upper] = bytes[lower] || bytes[upper];
  return bytes;
}

// Takes what follows a `[`. A class that is malformed matches nothing.
ByteSet take_class(std::string_view& pattern, bool ignores_case) {
  const bool is_negated = skip_prefix(pattern, "!") || skip_prefix(pattern, "^");
  ByteSet bytes;
  do {
    if (pattern.empty()) return {};
    const std::string_view inside = pattern.substr(0, pattern.find(']'));
    if (inside.size() > 2 && inside.starts_with("[:") && inside.ends_with(':') &&
        inside != pattern) {
      if (!add_named_class(bytes, inside.substr(2, inside.size() - 3))) return {};
      pattern.remove_prefix(inside.size() + 1);
      continue;
    }
    const uint8_t first = take_escaped(pattern);
    bytes.set(first);
    if (pattern.size() > 1 && pattern[1] != ']' && skip_prefix(pattern, "-"))
      add_range(bytes, first, take_escaped(pattern));
  } while (!skip_prefix(pattern, "]"));
  if (ignores_case) bytes = in_both_cases(bytes);
  return is_negated ? ~bytes : bytes;
}

}  // namespace

Wildcard::Wildcard(std::string_view pattern, Rules rules) : rules_(rules) {
  for (bool begins_segment = true; !pattern.empty();) {
    const char first = pattern.front();
    Step step;
    if (first == '*') {
      step = take_star(pattern, begins_segment);
    } else if (first == '?' || first == '[') {
      pattern.remove_prefix(1);
      step.bytes = first == '?' ? ~ByteSet() : take_class(pattern, rules.ignores_case);
      if (rules.has_segments) step.bytes.reset('/');
    } else {
      const bool is_cut_escape = pattern == "\\";
      step.bytes.set(take_escaped(pattern), !is_cut_escape);
      if (rules.ignores_case) step.bytes = in_both_cases(step.bytes);
    }
    steps_.push_back(step);
    begins_segment = first == '/';
  }
}

Wildcard::Step Wildcard::take_star(std::string_view& pattern, bool begins_segment) const {
  const bool is_double = pattern.starts_with("**");
  pattern = trim_start(pattern, "*");
  Step step{~ByteSet(), true};
  if (!rules_.has_segments) return step;
  const bool is_whole_segment =
      is_double && begins_segment && (pattern.empty() || pattern.front() == '/');
  step.bytes.set('/', is_whole_segment);
  step.may_skip_next = is_whole_segment && !pattern.empty();
  return step;
}

// Most texts already fail at the pattern's fixed ends.
bool Wildcard::matches(std::string_view text) const {
  std::span<const Step> steps = steps_;
  for (; !steps.empty() && !steps.front().repeats; steps = steps.subspan(1)) {
    if (text.empty() || !steps.front().bytes[take_byte(text)]) return false;
  }
  while (!steps.empty() && !steps.back().repeats && !steps[steps.size() - 2].may_skip_next) {
    if (text.empty() || !steps.back().bytes[byte_at(text, text.size() - 1)]) return false;
    steps = steps.first(steps.size() - 1);
    text.remove_suffix(1);
  }
  if (steps.size() == 1) return steps.front().bytes['/'] || !text.contains('/');
  return steps.empty() ? text.empty() : matches_between_ends(steps, text);
}

// Keeps the set of steps that the text so far can have led to.
bool Wildcard::matches_between_ends(std::span<const Step> steps, std::string_view text) {
  enum : uint8_t { kEntered = 1, kRepeating = 2 };
  std::vector<uint8_t> reached(steps.size() + 1);
  reached.front() = kEntered;
  while (true) {
    for (size_t i = 0; i < steps.size(); ++i) {
      if (reached[i] != 0 && steps[i].repeats) reached[i + 1] |= kEntered;
      if ((reached[i] & kEntered) != 0 && steps[i].may_skip_next) reached[i + 2] |= kEntered;
    }
    if (text.empty()) return reached.back() != 0;
    const uint8_t byte = take_byte(text);
    reached.back() = 0;
    for (size_t i = steps.size(); i-- > 0;) {
      if (std::exchange(reached[i], 0) == 0 || !steps[i].bytes[byte]) continue;
      reached[steps[i].repeats ? i : i + 1] |= steps[i].repeats ? kRepeating : kEntered;
    }
  }
}

}  // namespace fossick
