#include "extract/prose/added_sentences.hpp"

#include "base/byte_search.hpp"
#include "base/encoding.hpp"
#include "extract/diff/unified_diff.hpp"

namespace fossick {
namespace {

// A patch may show a page's CRs and its byte-order mark, or not.
std::string_view bare_line(std::string_view line) {
  skip_prefix(line, kUtf8Mark);
  return trim_end(line, "\r");
}

Result<std::string> apply_hunks(std::string_view page, const DiffedFile& file,
                                std::string_view patch) {
  std::string patched;
  uint32_t taken = 0;
  for (const DiffHunk& hunk : file.hunks) {
    const auto misfit = [&] {
      return invalid("the hunk at line ", line_number_at(patch, hunk.bytes.begin),
                     " does not apply to the pinned revision");
    };
    // A hunk without old lines names the line after which it adds.
    for (; taken + (hunk.lines.old_count > 0 ? 1 : 0) < hunk.lines.old_start; ++taken) {
      if (page.empty()) return misfit();
      append(patched, take_line(page), '\n');
    }
    std::string_view lines = slice(patch, hunk.bytes);
    for (take_line(lines); !lines.empty();) {
      std::string_view line = bare_line(take_line(lines));
      const char sign = line.empty() ? ' ' : static_cast<char>(take_byte(line));
      if (sign == ' ' || sign == '+') append(patched, bare_line(line), '\n');
      if (sign != ' ' && sign != '-') continue;
      if (page.empty() || bare_line(take_line(page)) != bare_line(line)) return misfit();
      ++taken;
    }
  }
  return patched.append(page);
}

struct PageVersions {
  std::string before;
  std::string after;
};

// A series may change a page many times, and rename it.
Result<std::map<std::string, PageVersions>> apply_to_pages(const UnifiedDiff& diff,
                                                           std::string_view patch,
                                                           PageReader read_page) {
  std::map<std::string, PageVersions> pages;
  for (const DiffedFile& file : diff.files) {
    if (!file.new_path) pages.erase(file.old_path.value_or(""));
    if (!file.new_path || !markup_of(*file.new_path)) continue;
    if (file.is_binary || file.is_combined) {
      return invalid("the page at line ", line_number_at(patch, file.header.begin),
                     " has a binary or a combined diff");
    }
    PageVersions page;
    if (const auto known = pages.find(file.old_path.value_or("")); known != pages.end()) {
      page = known->second;
      if (file.change == "renamed") pages.erase(known);
    } else if (file.old_path) {
      const std::string stored = TRY(read_page(*file.old_path));
      std::string converted;
      page.before = page.after = TRY(as_plain_text(stored, converted));
    }
    page.after = TRY(apply_hunks(page.after, file, patch));
    pages[*file.new_path] = std::move(page);
  }
  return pages;
}

}  // namespace

Result<AddedSentences> find_added_sentences(std::string_view patch, PageReader read_page,
                                            const Deadline& deadline) {
  std::string converted;
  patch = TRY(as_plain_text(patch, converted));
  const UnifiedDiff diff = TRY(parse_unified_diff(patch));
  if (diff.files.empty() && !trim(patch).empty()) return invalid("it is no unified diff");

  AddedSentences added;
  for (const DiffedFile& file : diff.files) {
    if (file.added > 0 && file.new_path && !markup_of(*file.new_path)) {
      added.other_paths.insert(*file.new_path);
    }
  }
  for (const auto& [path, page] : TRY(apply_to_pages(diff, patch, read_page))) {
    const Markup markup = markup_of(path).value();
    std::set<std::string> known;
    for (Sentence& sentence : TRY(sentences_of(page.before, markup, deadline)))
      known.insert(std::move(sentence.normalised));
    std::erase_if(added.by_page[path] = TRY(sentences_of(page.after, markup, deadline)),
                  [&known](const Sentence& each) { return known.contains(each.normalised); });
  }
  return added;
}

}  // namespace fossick
