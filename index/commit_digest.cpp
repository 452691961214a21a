#include "index/commit_digest.hpp"

#include <ranges>

#include "base/encoding.hpp"
#include "base/index_table.hpp"
#include "diffcore/content.hpp"
#include "diffcore/line_diff.hpp"
#include "index/format.hpp"
#include "odb/commit.hpp"

namespace fossick {
namespace {

using index_format::ChangeRow;
using FileDigest = CommitDigest::FileDigest;

// Counts the words that a change adds, less those that it removes.
class WordCounts {
 public:
  void add(std::string_view text, int32_t sign, size_t shortest = 1) {
    for (const auto* end = text.begin(); end != text.end();) {
      const auto* start = std::find_if(end, text.end(), index_format::is_word_byte);
      end = std::find_if_not(start, text.end(), index_format::is_word_byte);
      const std::string_view word(start, end);
      if (word.size() < shortest) continue;
      const auto is_it = [&](uint32_t known) { return counts_[known].first == word; };
      counts_[numbers_.find_or_add(quick_hash(word), is_it, [&] { counts_.emplace_back(word, 0); })]
          .second += sign;
    }
  }

  void append_to(std::string& words) const {
    for (const auto& [word, count] : counts_) append_word(words, word, count);
  }

  static void append_word(std::string& words, std::string_view word, int32_t count) {
    append(words, word, '\n');
    append_size_varint(words, index_format::fold_sign(count));
  }

 private:
  IndexTable numbers_{64};
  std::vector<std::pair<std::string_view, int32_t>> counts_;
};

std::string encoded(std::span<const Edit> edits) {
  std::string bytes;
  uint32_t end = 0;
  for (const Edit& edit : edits) {
    for (const uint32_t number : {edit.before.begin - std::exchange(end, edit.before.end),
                                  edit.before.size(), edit.after.size()})
      append_size_varint(bytes, number);
  }
  std::string counted;
  append_size_varint(counted, bytes.size());
  return counted + bytes;
}

Status add_edits(FileDigest& file, const Lines& before, const Lines& after,
                 const DiffEffort& effort) {
  const std::vector<Edit> edits =
      TRY(diff_without_context(before.text(), after.text(), Whitespace::kSignificant, effort));
  file.edits = encoded(edits);
  const auto could_be_lower = [](const Lines& lines, Range changed) {
    return !changed.empty() && changed.end < lines.size() &&
           lines[changed.begin] == lines[changed.end];
  };
  if (std::ranges::none_of(edits, [&](const Edit& edit) {
        return could_be_lower(before, edit.before) || could_be_lower(after, edit.after);
      }))
    return {};
  const std::vector<Edit> others = TRY(diff_without_indents(before.text(), after.text(), effort));
  if (others == edits) return {};
  file.flags |= ChangeRow::kTwoDiffs;
  *file.edits += encoded(others);
  return {};
}

Status compare_versions(ObjectReader& reader, const IndexScreen& screen, FileDigest& file) {
  // A reader looks for secrets in UTF-16 after converting it, which words cannot stand for.
  const auto read = [&](const Entry& entry) -> Result<SharedBytes> {
    SharedBytes content =
        TRY(read_content(reader, entry, index_format::kMaxIndexedBytes, Purpose::kCounting));
    if (has_utf16_mark(content.view()) || screen.withholds(content.view()))
      return invalid("it is withheld");
    return content;
  };
  if (screen.hides_content(file.path)) return invalid("it is withheld");
  const SharedBytes after = TRY(read(file.after));
  const SharedBytes before = TRY(read(file.before));
  const bool is_binary = looks_binary(before.view()) || looks_binary(after.view());
  if (!is_binary && std::max(before.size(), after.size()) > index_format::kMaxIndexedTextBytes)
    return invalid("it is too long");
  const DiffEffort effort{reader.deadline()};
  const Lines old_lines(is_binary ? "" : before.view());
  const Lines new_lines(is_binary ? "" : after.view());
  if (!is_binary && file.before.is_regular() && file.after.is_regular())
    TRY(add_edits(file, old_lines, new_lines, effort));
  if ((file.flags & ChangeRow::kOtherParent) != 0) return {};

  WordCounts words;
  if (is_binary) {
    file.flags |= ChangeRow::kBinary;
    WordCounts::append_word(file.words, index_format::kBinaryWord, 0);
    words.add(before.view(), -1, index_format::kShortestBinaryWord);
    words.add(after.view(), 1, index_format::kShortestBinaryWord);
  } else {
    for (const Edit& edit :
         TRY(diff_lines(old_lines, new_lines, Whitespace::kSignificant, effort))) {
      file.lines.removed += edit.before.size();
      file.lines.added += edit.after.size();
      words.add(old_lines.text_of(edit.before), -1);
      words.add(new_lines.text_of(edit.after), 1);
    }
  }
  words.append_to(file.words);
  return {};
}

Status add_file(ObjectReader& reader, const IndexScreen& screen, FileDigest file,
                std::vector<FileDigest>& files) {
  Status status = (file.flags & ChangeRow::kFromParent) != 0
                      ? Status()
                      : compare_versions(reader, screen, file);
  if (!status.ok() && status.error().is_interruption()) return status;
  if (!status.ok()) {
    file.flags |= ChangeRow::kUnread;
    WordCounts::append_word(file.words, index_format::kUnreadWord, 0);
  }
  files.push_back(std::move(file));
  return {};
}

Result<std::vector<FileDigest>> digest_changes(ObjectReader& reader, const IndexScreen& screen,
                                               const CommitDigest& commit) {
  std::vector<ObjectId> trees;
  trees.reserve(commit.parents.size());
  for (const ObjectId& parent : commit.parents)
    trees.push_back(TRY(read_commit_tree(reader, parent)));
  std::vector<Change> changes;
  TRY(visit_changes(reader, {trees.empty() ? ObjectId() : trees.front(), commit.tree}, PathSet(),
                    index_format::kMaxIndexedBytes,
                    [&changes](std::string_view path, const Entry& before, const Entry& after) {
                      changes.push_back({std::string(path), before, after});
                      return true;
                    }));
  std::vector<FileDigest> files;
  for (const Change& change : changes) {
    std::vector<Entry> others;
    for (const ObjectId& tree : trees | std::views::drop(1))
      others.push_back(TRY(read_path(reader, tree, change.path)));
    const bool is_from_parent = std::ranges::contains(others, change.after);
    TRY(add_file(reader, screen,
                 {change, static_cast<uint16_t>(is_from_parent ? ChangeRow::kFromParent : 0)},
                 files));
    for (const Entry& other : others) {
      if (!is_from_parent && other.is_regular() && change.after.is_regular())
        TRY(add_file(reader, screen, {{change.path, other, change.after}, ChangeRow::kOtherParent},
                     files));
    }
  }
  return files;
}

}  // namespace

Result<CommitDigest> CommitDigest::read(ObjectReader& reader, const ObjectId& id,
                                        const IndexScreen& screen) {
  const SharedBytes bytes = TRY(reader.read(id, ObjectType::kCommit));
  const CommitHeader header = TRY(CommitHeader::parse(bytes.view(), reader.hash()));
  CommitDigest digest{header.tree(), header.order_date()};
  for (size_t i = 0; i < header.parent_count(); ++i) {
    const std::optional<ObjectId> parent = header.parent(i);
    if (!parent) return corrupt("commit ", id.hex(), " has a damaged parent line");
    digest.parents.push_back(*parent);
  }
  const CommitText text(bytes.view());
  if (const auto time = text.time();
      time && time->seconds == digest.date && !screen.withholds(bytes.view()))
    digest.summary = {time->zone, std::string(text.author_line()), text.subject()};
  Result<std::vector<FileDigest>> changes = digest_changes(reader, screen, digest);
  if (changes.ok()) digest.changes = changes.take();
  if (!changes.ok() && changes.error().is_interruption()) return changes.error();
  return digest;
}

}  // namespace fossick
