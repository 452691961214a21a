#pragma once

#include "frontends/cli/print/ref_fields.hpp"

namespace fossick {

inline constexpr auto kRefFlags = std::to_array<Flag>({
    {"--contains", "REV?", "Only those that contain this commit"},
    {"--no-contains", "REV?", "Only those that do not"},
    {"--merged", "REV?", "Only those that this commit contains"},
    {"--no-merged", "REV?", "Only those that it does not"},
    {"--points-at", "REV?", "Only those that point at this"},
    {"--sort", "FIELD", "Sort by this, with - for downwards, or version: for numbers"},
    {"--format", "FIELDS", "Print this for each, such as %(refname:short)"},
    {"-i,--ignore-case", "", "Sort and match without case"},
    {"--omit-empty", "", "Print no empty line"},
    {"--no-column", "", "Always so"},
});
inline constexpr FlagGroup kRefGroup{"Refs", kRefFlags};

// Filters, sorts and prints refs by those flags.
class RefQuery {
 public:
  explicit RefQuery(Invocation& run) : run_(run), annotations_(run), fields_(run, annotations_) {}

  RefList& list() { return annotations_.refs(); }
  // True if a flag filters, which makes the words patterns.
  bool has_filter() const;

  Answer<> filter_and_sort(std::vector<Ref>& refs);
  // By --format, or else by `format`.
  Answer<> print(std::span<const Ref> refs, FunctionRef<std::string_view(const Ref&)> format);

 private:
  Answer<> filter(std::vector<Ref>& refs);
  Answer<> sort_by(std::vector<Ref>& refs, std::string_view key);

  Invocation& run_;
  Annotations annotations_;
  RefFields fields_;
};

}  // namespace fossick
