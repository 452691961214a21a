#include "diffcore/combined_patch.hpp"

#include <ranges>

#include "base/c_quote.hpp"

namespace fossick {
namespace {

using Parents = uint64_t;  // A bit for each.

struct LostLine {
  std::string_view text;  // Without its LF.
  Parents from = 0;
};

// A line of the result, with what was removed just above it. The last row stands for the end.
struct Row {
  std::vector<LostLine> lost;
  Parents new_to = 0;
  bool is_shown = false;
  bool shows_lost = true;
};

std::string_view without_lf(std::string_view line) {
  return line.substr(0, line.size() - (line.ends_with('\n') ? 1 : 0));
}

// Lists the lines of a longest common subsequence once.
Result<std::vector<LostLine>> interleave(std::span<const LostLine> old,
                                         std::span<const LostLine> more) {
  constexpr size_t kMaxPairs = 64 * kMiB;
  const size_t width = more.size() + 1;
  if ((old.size() + 1) * width > kMaxPairs)
    return Error(ErrorKind::kObjectTooLarge, "its parents lose too many lines at one place");
  std::vector<uint16_t> common((old.size() + 1) * width);
  const auto at = [&](size_t i, size_t j) -> uint16_t& { return common[i * width + j]; };
  for (size_t i = 1; i <= old.size(); ++i) {
    for (size_t j = 1; j < width; ++j)
      at(i, j) = old[i - 1].text == more[j - 1].text ? static_cast<uint16_t>(at(i - 1, j - 1) + 1)
                                                     : std::max(at(i, j - 1), at(i - 1, j));
  }
  std::vector<LostLine> all;
  for (size_t i = old.size(), j = more.size(); i + j > 0;) {
    if (i > 0 && j > 0 && old[i - 1].text == more[j - 1].text) {
      all.push_back(old[--i]);
      all.back().from |= more[--j].from;
    } else {
      all.push_back(i == 0 || (j > 0 && at(i, j - 1) >= at(i - 1, j)) ? more[--j] : old[--i]);
    }
  }
  std::ranges::reverse(all);
  return all;
}

class CombinedHunks {
 public:
  CombinedHunks(std::string_view result, size_t parents, uint32_t context)
      : result_(result), parents_(parents), context_(context), rows_(result_.size() + 1) {}

  Status add_parent(size_t number, std::string_view content, Whitespace whitespace,
                    const DiffEffort& effort) {
    const Parents own = Parents{1} << number;
    const Lines lines(content);
    for (const Edit& edit :
         TRY(diff_without_context(content, result_.text(), whitespace, effort))) {
      for (uint32_t line = edit.after.begin; line < edit.after.end; ++line)
        rows_[line].new_to |= own;
      std::vector<LostLine> lost;
      for (uint32_t line = edit.before.begin; line < edit.before.end; ++line)
        lost.push_back({without_lf(lines[line]), own});
      Row& row = rows_[edit.after.begin];
      row.lost = row.lost.empty() ? std::move(lost) : TRY(interleave(row.lost, lost));
    }
    return {};
  }

  std::string format(bool is_dense) {
    show_with_context(telling_stretches(is_dense));
    std::string out;
    std::vector<uint32_t> starts(parents_, 1);
    std::string_view heading;
    for (uint32_t row = 0; row < rows_.size();) {
      uint32_t end = row;
      while (end < rows_.size() && rows_[end].is_shown) ++end;
      const std::vector<uint32_t> sizes = sizes_in_parents({row, std::max(end, row + 1)});
      if (end > row) {
        append_hunk(out, {row, end}, starts, sizes, heading);
        heading = {};
      } else if (row < result_.size() && is_heading(result_[row])) {
        heading = result_[row];
      }
      for (size_t i = 0; i < parents_; ++i) starts[i] += sizes[i];
      row = std::max(end, row + 1);
    }
    return out;
  }

 private:
  static bool is_heading(std::string_view line) {
    return is_letter(line.front()) || line.front() == '_' || line.front() == '$';
  }
  bool differs(size_t row) const { return rows_[row].new_to != 0 || !rows_[row].lost.empty(); }
  // A row that only has lost lines is itself the first line of context after them.
  size_t context_end(size_t last_row) const {
    return last_row + (rows_[last_row].new_to != 0 ? 1 : 0) + context_;
  }

  // The rows that differ. If `is_dense`, not the groups that only differ from the same few parents.
  std::vector<uint32_t> telling_stretches(bool is_dense) const {
    const Parents all = ~Parents{0} >> (kMaxCombinedParents - parents_);
    std::vector<uint32_t> telling;
    for (uint32_t row = 0; row < rows_.size(); ++row) {
      std::vector<uint32_t> group;
      std::vector<Parents> kinds;
      for (uint32_t at = row; differs(row) && at < rows_.size(); ++at) {
        if (!group.empty() && at > group.back() + 1 && at >= context_end(group.back())) break;
        if (!differs(at)) continue;
        group.push_back(at);
        if (rows_[at].new_to != 0) kinds.push_back(rows_[at].new_to);
        for (const LostLine& line : rows_[at].lost) kinds.push_back(line.from);
      }
      if (group.empty()) continue;
      if (!is_dense || kinds.front() == all || std::ranges::min(kinds) != std::ranges::max(kinds))
        telling.append_range(group);
      row = group.back();
    }
    return telling;
  }

  void show_with_context(const std::vector<uint32_t>& telling) {
    size_t shown_until = 0;
    for (const uint32_t row : telling) {
      for (size_t at = std::max<size_t>(shown_until, row - std::min(row, context_)); at < row;
           ++at) {
        rows_[at].is_shown = true;
        rows_[at].shows_lost = false;
      }
      const size_t end = std::min(std::max<size_t>(context_end(row), row + 1), rows_.size());
      for (size_t at = std::max<size_t>(shown_until, row); at < end; ++at)
        rows_[at].is_shown = true;
      shown_until = std::max(shown_until, end);
    }
  }

  std::vector<uint32_t> sizes_in_parents(Range rows) const {
    std::vector<uint32_t> sizes(parents_);
    for (uint32_t row = rows.begin; row < rows.end; ++row) {
      for (size_t i = 0; i < parents_; ++i) {
        for (const LostLine& line : rows_[row].lost) sizes[i] += (line.from >> i & 1) != 0 ? 1 : 0;
        sizes[i] += row < result_.size() && (rows_[row].new_to >> i & 1) == 0 ? 1 : 0;
      }
    }
    return sizes;
  }

  void append_line(std::string& out, char sign, Parents parents, std::string_view text) const {
    for (size_t i = 0; i < parents_; ++i) out += (parents >> i & 1) != 0 ? sign : ' ';
    append(out, text, '\n');
  }

  // git cuts a heading at 40 bytes, and then drops its last one.
  void append_hunk(std::string& out, Range rows, std::span<const uint32_t> starts,
                   std::span<const uint32_t> sizes, std::string_view heading) const {
    const auto is_left_out = [this](const Row& row) { return context_ == 0 && row.new_to == 0; };
    const std::span<const Row> own = std::span(rows_).subspan(rows.begin, rows.size());
    const auto left_out = static_cast<uint64_t>(std::ranges::count_if(own, is_left_out));
    const std::string marks(parents_ + 1, '@');
    out += marks;
    for (size_t i = 0; i < parents_; ++i) append(out, " -", starts[i], ',', sizes[i] - left_out);
    heading = trim_end(heading.substr(0, 40));
    heading.remove_suffix(heading.empty() ? 0 : 1);
    append(out, " +", rows.begin + 1, ',',
           std::min(rows.end, result_.size()) - rows.begin - left_out, ' ', marks,
           heading.empty() ? "" : " ", heading, '\n');
    for (uint32_t at = rows.begin; at < rows.end; ++at) {
      for (const LostLine& line :
           rows_[at].shows_lost ? rows_[at].lost : std::span<const LostLine>())
        append_line(out, '-', line.from, line.text);
      if (at < result_.size() && !is_left_out(rows_[at]))
        append_line(out, '+', rows_[at].new_to, without_lf(result_[at]));
    }
  }

  const Lines result_;
  const size_t parents_;
  const uint32_t context_;
  std::vector<Row> rows_;
};

std::string combined_mode_line(std::span<const FileVersion> parents, const Entry& result) {
  std::vector<std::string> modes;
  for (const FileVersion& parent : parents) modes.push_back(mode_text(parent.entry.mode));
  const auto all_have = [&modes](Mode mode) {
    return std::cmp_equal(std::ranges::count(modes, mode_text(mode)), modes.size());
  };
  if (all_have(result.mode)) return "";
  if (all_have(Mode::kAbsent)) return concat("new file mode ", mode_text(result.mode), '\n');
  if (!result.exists()) return concat("deleted file mode ", join(modes, ","), '\n');
  return concat("mode ", join(modes, ","), "..", mode_text(result.mode), '\n');
}

}  // namespace

Result<std::string> format_combined_patch(std::span<const FileVersion> parents,
                                          const FileVersion& result, bool is_uncommitted,
                                          const PatchOptions& options, const DiffEffort& effort) {
  size_t digits = result.entry.id.hex().size();
  bool is_binary = looks_binary(result.content);
  for (const FileVersion& parent : parents) {
    digits = std::max(digits, parent.entry.id.hex().size());
    is_binary |= looks_binary(parent.content);
  }
  const auto id_of = [digits](const Entry& entry) {
    return entry.exists() ? entry.id.hex() : std::string(digits, '0');
  };
  const auto name = [&](std::string_view prefix) {
    return c_quote(concat(prefix, result.path), options.quotes_all_but_ascii);
  };
  const std::string modes = combined_mode_line(parents, result.entry);
  std::string out =
      concat(options.is_dense ? "diff --cc " : "diff --combined ", name(""), "\nindex");
  for (const FileVersion& parent : parents)
    append(out, &parent == parents.data() ? ' ' : ',', id_of(parent.entry));
  append(out, "..", id_of(is_uncommitted ? Entry() : result.entry), '\n', modes);
  if (options.is_binary.value_or(is_binary)) return out + "Binary files differ\n";

  CombinedHunks hunks(result.content, parents.size(), options.hunks.context);
  for (size_t i = 0; i < parents.size() && result.entry.exists(); ++i)
    TRY(hunks.add_parent(i, parents[i].content, options.whitespace, effort));
  const std::string body = hunks.format(options.is_dense);
  if (body.empty() && modes.empty() && !is_uncommitted) return std::string();
  return concat(out, "--- ", modes.starts_with("new") ? "/dev/null" : name(options.old_prefix),
                "\n+++ ", result.entry.exists() ? name(options.new_prefix) : "/dev/null", '\n',
                body);
}

}  // namespace fossick
