#include "api/tools/sources/withheld_spans.hpp"

#include "base/byte_search.hpp"
#include "extract/marked_text.hpp"

namespace fossick {
namespace {

// It also drops what marks are made of, since a mark may lie within a secret.
void append_without_spaces(std::string& out, std::string_view text) {
  std::ranges::remove_copy_if(text, std::back_inserter(out),
                              [](char c) { return is_space(c) || kMarkBytes.contains(c); });
}

// A view of the extracted text in which secrets are looked for: some of its bytes, and where each
// span ends among them.
struct Reading {
  std::string text;
  std::vector<size_t> span_ends;

  // With `other_side`, it reads one side of each hunk: without the lines of that sign, and without
  // the signs.
  static Reading of(const ExtractedText& extracted, std::optional<char> other_side) {
    Reading reading;
    bool is_at_line_start = true;
    bool skips_line = false;
    for (const Span& span : extracted.spans) {
      for (std::string_view rest = extracted.text_of(span); !rest.empty();) {
        std::string_view line = take_whole_line(rest);
        const bool is_signed = std::exchange(is_at_line_start, line.ends_with('\n')) && other_side;
        if (is_signed) skips_line = take_byte(line) == static_cast<uint8_t>(*other_side);
        if (!skips_line) append_without_spaces(reading.text, line);
      }
      reading.span_ends.push_back(reading.text.size());
    }
    return reading;
  }

  void mark(std::string_view secret, std::vector<bool>& marks) const {
    size_t span = 0;
    for (size_t at = find_bytes(text, secret); at != kNotFound;
         at = find_bytes(text, secret, at + 1)) {
      while (span_ends[span] <= at) ++span;
      marks[span] = true;
      for (size_t last = span; span_ends[last] < at + secret.size();) marks[++last] = true;
    }
  }
};

}  // namespace

std::vector<bool> find_withheld_spans(const ExtractedText& extracted,
                                      std::span<const std::string> secrets) {
  const std::vector<Span>& spans = extracted.spans;
  std::vector<bool> marks(spans.size());
  if (secrets.empty()) return marks;

  std::vector<Reading> readings = {Reading::of(extracted, std::nullopt)};
  if (extracted.diff_files) {
    for (const char sign : {'+', '-'}) readings.push_back(Reading::of(extracted, sign));
  }
  for (const std::string& secret : secrets) {
    std::string squeezed;
    append_without_spaces(squeezed, secret);
    for (const Reading& reading : readings) {
      if (!squeezed.empty()) reading.mark(squeezed, marks);
    }
    std::string in_pointer = secret;
    replace_all(in_pointer, "~", "~0");
    replace_all(in_pointer, "/", "~1");
    for (size_t i = 0; i < spans.size(); ++i) {
      const std::string_view name = extracted.name_of(spans[i]);
      if (contains(name, in_pointer) || contains(name, secret)) marks[i] = true;
    }
  }
  for (size_t i = spans.size(); i-- > 1;) {
    if (spans[i].continues && marks[i]) marks[i - 1] = true;
  }
  for (size_t i = 1; i < spans.size(); ++i) {
    if (spans[i].continues && marks[i - 1]) marks[i] = true;
  }
  return marks;
}

}  // namespace fossick
