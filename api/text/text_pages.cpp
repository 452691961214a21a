#include "api/text/text_pages.hpp"

#include <algorithm>
#include <map>
#include <span>
#include <utility>

#include "base/byte_search.hpp"
#include "base/c_quote.hpp"
#include "base/strings.hpp"

namespace fossick {
namespace {

constexpr size_t kDateSize = 10;
constexpr std::string_view kWithheld = "(withheld)";

std::string name_of(const std::optional<std::string>& path) {
  return path ? c_quote(*path) : std::string(kWithheld);
}

std::string padded(uint64_t number, size_t width) {
  const std::string digits = std::to_string(number);
  return std::string(width - std::min(width, digits.size()), ' ') + digits;
}

std::string day_of(const std::optional<std::string>& date) {
  return date.value_or("(no date) ").substr(0, kDateSize);
}

std::string branch_line(const StatusPage& page) {
  std::string line = concat("## ", page.commit ? "" : "No commits yet on ",
                            page.branch.value_or("HEAD (no branch)"));
  if (!page.upstream) return line + '\n';
  std::vector<std::string> facts;
  if (!page.ahead) facts.emplace_back("gone");
  if (page.ahead > 0) facts.push_back(concat("ahead ", page.ahead.value()));
  if (page.behind > 0) facts.push_back(concat("behind ", page.behind.value()));
  return concat(line, "...", *page.upstream,
                facts.empty() ? "" : concat(" [", join(facts, ", "), ']'), '\n');
}

std::string status_letters(const StatusEntry& entry) {
  if (entry.conflict) return *entry.conflict;
  if (entry.unstaged == "untracked") return "??";
  if (entry.unstaged == "ignored") return "!!";
  const auto letter = [](const std::optional<std::string>& status) {
    return status ? static_cast<char>(status->front() & ~0x20) : ' ';
  };
  return {letter(entry.staged), letter(entry.unstaged)};
}

std::string_view meaning_of(std::string_view label) {
  static const std::map<std::string_view, std::string_view> meanings = {
      {"history-broken-tags-skipped", "tags that lead to no object were left out"},
      {"history-large-files-skipped", "files above the limit outputMaxBytes were not searched"},
      {"history-partial-clone", "this is a partial clone, so some objects may be unavailable"},
      {"history-paths-excluded",
       "paths that hold credentials, are generated or are not UTF-8 were left out"},
      {"history-people-unsearched", "addresses and lines that name people are never searched"},
      {"history-renames-skipped",
       "too many files changed to look for renames with edits; name fewer paths"},
      {"history-shallow",
       "this clone is shallow: older history is missing, and its changes are charged to the "
       "oldest commits"}};
  return meanings.at(label);
}

}  // namespace

void TextPages::note(std::string message) {
  if (!std::ranges::contains(notes_, message)) notes_.push_back(std::move(message));
}

void TextPages::note_labels(const std::vector<std::string>& labels) {
  for (const std::string& label : labels) {
    if (label != "history-uncommitted") note(concat(label, ": ", meaning_of(label)));
  }
}

void TextPages::note_lossy(bool lossy) {
  if (lossy) note("bytes that are not UTF-8 are shown as U+FFFD");
}

void TextPages::finish() {
  for (const std::string& text : std::exchange(grep_after_, {}))
    print_grep_line(grep_path_, grep_line_ + 1, "-", text);
  for (const std::string& message : notes_) output_.note("fossick: note: " + message);
}

bool TextPages::print(const Reply& reply) {
  const auto print_other = [&]<class Page>(std::type_identity<Page>) {
    const auto* page = std::any_cast<Page>(&reply.other_page);
    if (page != nullptr) this->print(*page);
    return page != nullptr;
  };
  if (reply.other_page.has_value())
    return print_other(std::type_identity<BranchesPage>()) ||
           print_other(std::type_identity<StatsPage>()) ||
           print_other(std::type_identity<StatusPage>());
  return std::visit(
      [this]<class Page>(const Page& page) {
        if constexpr (requires {
                        static_cast<void (TextPages::*)(const Page&)>(&TextPages::print);
                      }) {
          this->print(page);
          return true;
        }
        return false;
      },
      reply.page);
}

void TextPages::print(const BranchesPage& page) {
  for (const BranchEntry& branch : page.branches) {
    output_.print(concat(branch.current ? "* " : "  ", name_of(branch.name), ' '));
    output_.print(style_.shorten(branch.commit), style::kCommit);
    output_.print(concat(' ', day_of(branch.date), " +", branch.ahead, " -", branch.behind,
                         branch.upstream ? concat(" [", *branch.upstream, "] ") : " ",
                         branch.subject ? *branch.subject : kWithheld, '\n'));
  }
}

void TextPages::print(const StatsPage& page) {
  constexpr size_t kWidth = 8;
  note_unmatched(page.unmatched_paths, "exists in none of these commits");
  if (!std::exchange(has_listed_files_, true))
    output_.print(concat("commits   added removed last       of ", page.commit_count, " commits\n"),
                  style::kBold);
  for (const StatsRow& row : page.rows)
    output_.print(concat(padded(row.commits, kWidth - 1), padded(row.added, kWidth),
                         padded(row.removed, kWidth), ' ', day_of(row.last_date), ' ',
                         c_quote(row.key), '\n'));
}

// As `git status --short --branch`.
void TextPages::print(const StatusPage& page) {
  if (!std::exchange(has_listed_files_, true)) output_.print(branch_line(page));
  if (page.operation) note(concat("a ", *page.operation, " is in progress"));
  for (const StatusEntry& entry : page.entries) {
    const auto quoted = [](const std::optional<std::string>& path) {
      const std::string name = name_of(path);
      return name.contains(' ') && !name.starts_with('"') ? concat('"', name, '"') : name;
    };
    const std::string letters = status_letters(entry);
    output_.print(letters.substr(0, 1),
                  entry.staged && !entry.conflict ? style::kAdded : style::kRemoved);
    output_.print(letters.substr(1), style::kRemoved);
    output_.print(concat(' ', entry.old_path ? quoted(entry.old_path) + " -> " : "",
                         quoted(entry.path), '\n'));
    if (entry.not_compared)
      note(concat(name_of(entry.path), " has a filter, so it could not be compared"));
  }
}

void TextPages::print(const ShowPage& page) {
  output_.print(page.text);
  note_lossy(page.lossy);
}

void TextPages::print(const DiffPage& page) {
  print_files(page.files);
  note_unmatched(page.unmatched_paths, "exists in neither commit");
}

void TextPages::note_unmatched(const std::optional<std::vector<std::string>>& paths,
                               std::string_view fact) {
  for (const std::string& path : paths.value_or(std::vector<std::string>())) {
    const bool is_like_glob = path.find_first_of("*?") != kNotFound;
    note(concat("the path ", c_quote(path), ' ', fact,
                is_like_glob ? "; wildcards need the argument glob, if they were meant" : ""));
  }
}

void TextPages::print_files(const std::vector<DiffFile>& files) {
  for (const DiffFile& file : files) {
    if (file.patch)
      style_.is_for_model ? print_with_short_ids(*file.patch) : print_patch(*file.patch);
    if (file.counts) print_counts(file);
    if (file.withheld)
      output_.note(concat("fossick: note: ", name_of(file.path),
                          " changed, but is withheld: ", *file.withheld));
    note_lossy(file.lossy);
  }
}

// Only a header's line can begin with "index ", since each line of a hunk begins with a sign.
void TextPages::print_with_short_ids(std::string_view patch) {
  constexpr std::string_view kKey = "\nindex ";
  for (size_t line = find_bytes(patch, kKey); line != kNotFound; line = find_bytes(patch, kKey)) {
    std::string_view rest = patch.substr(line + kKey.size());
    const std::string_view ids = rest.substr(0, rest.find_first_of(" \n"));
    std::vector<std::string> older;
    for (const std::string_view id : split(ids.substr(0, ids.find('.')), ','))
      older.emplace_back(style_.shorten(id));
    print_patch(concat(patch.substr(0, line), kKey, join(older, ","), "..",
                       style_.shorten(ids.substr(ids.rfind('.') + 1))));
    patch = rest.substr(ids.size());
  }
  print_patch(patch);
}

void TextPages::print_patch(std::string_view patch) {
  if (!output_.has_colour()) {
    output_.print(patch);
    return;
  }
  while (!patch.empty()) {
    const bool has_break = patch.contains('\n');
    std::string_view line = take_line(patch);
    const bool has_return = has_break && line.ends_with('\r');
    line.remove_suffix(has_return ? 1 : 0);
    is_in_patch_header_ =
        line.starts_with("diff ") || (is_in_patch_header_ && !line.starts_with("@@"));
    if (is_in_patch_header_) {
      output_.print(line, style::kBold);
    } else if (line.starts_with("@@")) {
      const size_t heading = std::min(line.find(" @@"), line.size() - 2) + 3;
      output_.print(line.substr(0, heading), style::kPlace);
      output_.print(line.substr(std::min(heading, line.size())));
    } else {
      const std::string_view other = line.starts_with('-') ? style::kRemoved : style::kPlain;
      output_.print(line, line.starts_with('+') ? style::kAdded : other);
    }
    if (has_break) output_.print(has_return ? "\r\n" : "\n");
  }
}

void TextPages::print_counts(const DiffFile& file) {
  const auto text_of = [](const std::optional<uint64_t>& count) {
    return count ? std::to_string(*count) : "-";
  };
  const LineCounts& counts = file.counts.value();
  output_.print(concat(text_of(counts.added), '\t', text_of(counts.removed), '\t',
                       file.old_path ? c_quote(*file.old_path) + " => " : "", name_of(file.path),
                       '\n'));
}

void TextPages::print_commit(const CommitInfo& info, const CommitExtras& extras) {
  const std::string subject =
      concat(info.subject ? *info.subject : kWithheld, info.subject_truncated ? "…\n" : "\n");
  const std::string refs =
      extras.refs && !extras.refs->empty() ? concat(" (", join(*extras.refs, ", "), ')') : "";
  const bool is_first = std::exchange(last_commit_, info.commit).empty();
  has_listed_files_ = has_one_line(extras);
  if (has_one_line(extras)) {
    output_.print(style_.shorten(info.commit), style::kCommit);
    output_.print(concat(style_.one_line ? "" : ' ' + day_of(info.date), refs,
                         extras.continued ? " (continued) " : " ", subject));
    return;
  }
  if (!is_first) output_.print("\n");
  output_.print(concat("commit ", style_.is_for_model ? style_.shorten(info.commit) : info.commit),
                style::kCommit);
  output_.print(extras.continued ? " (continued)" : refs);
  if (info.parents.size() > 1) {
    output_.print("\nMerge:");
    for (const std::string& parent : info.parents)
      output_.print(concat(' ', style_.shorten(parent)));
  }
  if (info.author)
    output_.print(concat("\nAuthor: ", info.author->name, " <", info.author->email, '>'));
  if (extras.committer)
    output_.print(concat("\nCommit: ", extras.committer->name, " <", extras.committer->email, '>'));
  if (info.date) output_.print("\nDate:   " + *info.date);
  output_.print("\n\n    " + subject);
}

void TextPages::print_body(std::string_view body, bool begins) {
  if (begins && !body.empty()) output_.print("\n");
  for (const std::string_view line : split(body, '\n'))
    output_.print(concat(line.empty() ? "" : "    ", line, '\n'));
}

void TextPages::print_extras(const CommitExtras& extras) {
  if (extras.body) print_body(*extras.body, extras.body_piece.value_or(Piece()).start == 0);
  for (const auto* files : {&extras.changes, &extras.patch}) {
    if (!*files || (*files)->empty()) continue;
    if (!std::exchange(has_listed_files_, true)) output_.print("\n");
    print_files(**files);
  }
}

void TextPages::print(const LogPage& page) {
  note_unmatched(page.unmatched_paths, "exists in none of these commits");
  for (const LogEntry& entry : page.commits) {
    if (entry.commit != last_commit_) {
      print_commit(entry, entry);
      if (entry.path && !entry.patch && !style_.one_line)
        output_.print(concat(has_one_line(entry) ? "" : "\n", c_quote(*entry.path), '\n'));
    }
    print_extras(entry);
  }
}

// A patch shows the files and the lines too.
void TextPages::print(const SearchPage& page) {
  note_unmatched(page.unmatched_paths, "exists in none of these commits");
  for (const SearchMatch& match : page.matches) {
    if (match.commit != last_commit_) print_commit(match, match);
    if (match.body) print_extras({.body = match.body, .body_piece = match.body_piece});
    if (!match.patch && !match.files.empty()) {
      if (!std::exchange(has_listed_files_, true)) output_.print("\n");
      print_match_files(match);
    }
    print_extras({.changes = match.changes, .patch = match.patch});
  }
}

void TextPages::print_match_files(const SearchMatch& match) {
  if (match.counts) {
    for (const NeedleCounts& file : *match.counts) {
      output_.print(concat(name_of(file.path), '\t', file.before, " -> ", file.after, '\n'));
    }
  } else if (!match.lines) {
    for (const auto& path : match.files) output_.print(name_of(path) + '\n');
  }
  if (!match.lines) return;
  for (const ChangedLine& line : *match.lines) {
    output_.print(name_of(line.path), style::kPath);
    output_.print(concat(':', line.line, ':'));
    output_.print(concat(line.sign, trim_end(line.text, "\r"), line.truncated ? "…" : ""),
                  line.sign == "+" ? style::kAdded : style::kRemoved);
    output_.print("\n");
    note_lossy(line.lossy);
  }
}

void TextPages::print(const BlamePage& page) {
  const size_t width = std::to_string(page.total_lines).size();
  const auto id_of = [this](const std::string& commit) {
    constexpr std::string_view kZeros = "0000000000000000000000000000000000000000";
    return std::string(style_.shorten(commit.empty() ? kZeros : commit));
  };
  for (const BlameLine& line : page.lines ? *page.lines : std::span<const BlameLine>())
    output_.print(concat(id_of(line.commit), ' ', padded(line.line, width), ") ", line.text, '\n'));
  for (const BlameRun& run : page.runs ? *page.runs : std::span<const BlameRun>()) {
    static const BlamedCommit none;
    const BlamedCommit& commit = run.commit.empty() ? none : page.commits.value().at(run.commit);
    const std::string day =
        run.commit.empty()
            ? "Not Committed Yet"
            : concat(commit.author ? commit.author->name + ' ' : "", day_of(commit.date));
    const std::string source =
        run.source_path || run.source_path_withheld ? ' ' + name_of(run.source_path) : "";
    if (const auto& previous = run.previous ? run.previous : commit.previous)
      note(concat("before ", id_of(run.commit), " is ", style_.shorten(previous->commit), ':',
                  name_of(previous->path)));
    const std::string text = run.text + '\n';
    uint64_t line = run.start_line;
    for (std::string_view rest = text; !rest.empty(); ++line) {
      output_.print(id_of(run.commit), style::kCommit);
      output_.print(
          concat(source, " (", day, ' ', padded(line, width), ") ", take_line(rest), '\n'));
    }
  }
  note_lossy(page.lossy);
}

void TextPages::print(const CommitPage& page) {
  if (last_commit_.empty()) print_commit(page, {.body = ""});
  print_extras({.body = page.body, .body_piece = page.body_piece, .changes = page.files});
  if (page.next_cursor) return;
  std::vector<std::string> tags;
  std::ranges::transform(page.first_tags, std::back_inserter(tags), name_of);
  if (!tags.empty()) output_.print(concat("\nFirst tags: ", join(tags, ", "), '\n'));
  if (!page.files)
    note("this clone lacks what the commit is compared with, so its files are not listed");
  if (page.redacted) note("lines and addresses that name people were left out");
  if (page.out_of_scope_tag_count > 0)
    note(concat(page.out_of_scope_tag_count,
                " tags on other branches were not considered; --all-tags admits them"));
}

void TextPages::print(const TagsPage& page) {
  for (const TagEntry& tag : page.tags) {
    output_.print(style_.shorten(tag.commit), style::kCommit);
    output_.print(concat(' ', day_of(tag.date), ' ', name_of(tag.name), '\n'));
  }
  if (page.out_of_scope_tag_count > 0)
    note(concat(page.out_of_scope_tag_count,
                " tags on other branches were not considered; --all-tags admits them"));
}

void TextPages::print(const FilesPage& page) {
  constexpr size_t kKindWidth = 9;
  for (const FileEntry& entry : page.entries) {
    const size_t width = 2 * kKindWidth - entry.kind.size();
    output_.print(concat(
        entry.kind, entry.bytes ? ' ' + padded(*entry.bytes, width) : std::string(width, ' ') + '-',
        '\t', name_of(entry.path), '\n'));
  }
}

void TextPages::print_grep_line(const std::string& path, uint64_t line, std::string_view separator,
                                std::string_view text) {
  output_.print(path, style::kPath);
  output_.print(concat(separator, line, separator, text, '\n'));
  grep_line_ = line;
}

// Each line is printed once, however the contexts of matches overlap.
void TextPages::print(const GrepPage& page) {
  note_unmatched(page.unmatched_paths, "does not exist at that commit");
  for (const GrepFile& file : page.files ? *page.files : std::span<const GrepFile>())
    output_.print(concat(name_of(file.path), ':', file.count, '\n'));
  for (const GrepMatch& match : page.matches) {
    const std::string path = name_of(match.path);
    for (const std::string& text : std::exchange(grep_after_, {})) {
      if (path != grep_path_ || grep_line_ + 1 < match.line)
        print_grep_line(grep_path_, grep_line_ + 1, "-", text);
    }
    const bool is_first = grep_path_.empty();
    const bool is_new_file = std::exchange(grep_path_, path) != path;
    if (match.before) {
      uint64_t line = match.line - match.before->size();
      if (!is_first && (is_new_file || line > grep_line_ + 1)) output_.print("--\n");
      if (is_new_file) grep_line_ = 0;
      for (const std::string& text : *match.before) {
        if (line++ > grep_line_) print_grep_line(path, line - 1, "-", text);
      }
    }
    print_grep_line(path, match.line, ":", match.text);
    if (match.after) grep_after_ = *match.after;
    if (match.truncated) note("long lines were cut");
    note_lossy(match.lossy);
  }
}

}  // namespace fossick
