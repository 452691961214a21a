#include "base/pattern.hpp"

#include <re2/filtered_re2.h>
#include <re2/re2.h>

#include "base/byte_search.hpp"
#include "base/bytes.hpp"
#include "base/deadline.hpp"
#include "base/utf8.hpp"

namespace fossick {
namespace {

RE2::Options regex_options(Pattern::Syntax syntax, RE2::Options::Encoding encoding) {
  RE2::Options options(RE2::Quiet);
  options.set_encoding(encoding);
  options.set_never_nl(true);
  options.set_never_capture(true);
  options.set_longest_match(true);
  options.set_case_sensitive(!syntax.ignores_case);
  return options;
}

// RE2 finds texts, in lower case, of which a match needs some. One that it always needs is best.
std::vector<std::string> required_texts(const std::string& text, const RE2::Options& options) {
  constexpr int kShortestText = 3;
  constexpr size_t kMaxTexts = 8;
  // Beyond ASCII, RE2's lower case is not ours.
  if (!std::ranges::all_of(text, is_ascii) || text.contains("\\x") || text.contains("\\p"))
    return {};
  re2::FilteredRE2 filter(kShortestText);
  std::vector<std::string> texts;
  if (int id = 0; filter.Add(text, options, &id) == RE2::NoError) filter.Compile(&texts);
  const auto may_match_without = [&](FunctionRef<bool(size_t)> is_absent) {
    std::vector<int> present;
    for (size_t i = 0; i < texts.size(); ++i) {
      if (!is_absent(i)) present.push_back(static_cast<int>(i));
    }
    std::vector<int> potential;
    filter.AllPotentials(present, &potential);
    return !potential.empty();
  };
  if (texts.empty() || may_match_without([](size_t) { return true; })) return {};
  std::string best;
  for (size_t i = 0; i < texts.size(); ++i) {
    if (texts[i].size() > best.size() && !may_match_without([i](size_t each) { return each == i; }))
      best = texts[i];
  }
  if (!best.empty()) return {best};
  return texts.size() <= kMaxTexts ? texts : std::vector<std::string>();
}

}  // namespace

// The second reads text that is not UTF-8 byte by byte, so that `.` still matches all of it.
struct Pattern::Expressions {
  Expressions(const std::string& text, Syntax syntax)
      : characters(text, regex_options(syntax, RE2::Options::EncodingUTF8)),
        bytes(text, regex_options(syntax, RE2::Options::EncodingLatin1)) {}

  RE2 characters;
  RE2 bytes;
};

Result<Pattern> Pattern::compile(std::string text, Syntax syntax) {
  Pattern pattern(syntax.ignores_case ? lower_case(text) : text);
  pattern.requires_any_case_ = syntax.is_regex || syntax.ignores_case;
  if (!syntax.is_regex) return pattern;
  text.insert(0, "(?m)");
  pattern.expressions_ = std::make_shared<Expressions>(text, syntax);
  const RE2& expression = pattern.expressions_->characters;
  if (!expression.ok()) {
    std::string_view reason = expression.error();
    return invalid(take_until(reason, ':'));  // The rest quotes the pattern.
  }
  pattern.required_ = required_texts(text, expression.options());
  return pattern;
}

size_t Pattern::find_required(std::string_view text, std::string_view part, size_t from) const {
  return requires_any_case_ ? find_ignoring_case(text, part, from) : find_bytes(text, part, from);
}

// The next whole lines that may hold a match, without the last LF. `from` begins a line.
std::string_view Pattern::next_region(std::string_view text, size_t from) const {
  constexpr size_t kRegionBytes = 4 * kKiB;
  const auto lines = [text](size_t begin, size_t last) {
    return text.substr(begin, text.find('\n', std::min(last, text.size() - 1)) - begin);
  };
  if (required_.size() == 1) {
    const size_t found = find_required(text, required_.front(), from);
    return found == kNotFound ? std::string_view() : lines(text.rfind('\n', found) + 1, found);
  }
  while (from < text.size()) {
    const std::string_view region = lines(from, from + kRegionBytes);
    const auto occurs = [&](const std::string& part) {
      return find_required(region, part, 0) != kNotFound;
    };
    if (required_.empty() || std::ranges::any_of(required_, occurs)) return region;
    from += region.size() + 1;
  }
  return {};
}

void Pattern::visit_matches(std::string_view text, Visitor visit) const {
  for (size_t from = 0; from < text.size();) {
    if (!is_regex()) {
      from = find_required(text, required_.front(), from);
      if (from != kNotFound) from = visit({from, required_.front().size()});
      continue;
    }
    const std::string_view region = next_region(text, from);
    if (region.data() == nullptr) return;
    const auto start = static_cast<size_t>(region.data() - text.data());
    const bool is_bytes = expressions_->bytes.ok() && !is_utf8(region);
    const RE2& expression = is_bytes ? expressions_->bytes : expressions_->characters;
    re2::StringPiece match;
    for (from = start;
         from - start <= region.size() &&
         expression.Match(region, from - start, region.size(), RE2::UNANCHORED, &match, 1);) {
      from = visit({static_cast<size_t>(match.data() - text.data()), match.size()});
    }
    from = std::max(from, start + region.size() + 1);
  }
}

std::optional<Pattern::Match> Pattern::find(std::string_view text) const {
  std::optional<Match> found;
  visit_matches(text, [&found](Match match) {
    found = match;
    return kNotFound;
  });
  return found;
}

std::optional<size_t> Pattern::count(std::string_view text) const {
  if (!requires_any_case_) return count_occurrences(text, required_.front());
  const Deadline patience(std::chrono::seconds(2) + text.size() * std::chrono::microseconds(1),
                          nullptr);
  size_t matches = 0;
  bool is_slow = false;
  visit_matches(text, [&](Match match) {
    is_slow = ++matches % 256 == 0 && !patience.check().ok();
    return is_slow ? kNotFound : match.offset + std::max<size_t>(match.size, 1);
  });
  return is_slow ? std::nullopt : std::optional(matches);
}

}  // namespace fossick
