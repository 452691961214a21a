#include "frontends/cli/print/commit_printer.hpp"

#include "base/utf8.hpp"
#include "frontends/cli/print/placeholders.hpp"
#include "frontends/cli/print/text_width.hpp"

namespace fossick {

void CommitPrinter::begin_record() {
  if (std::exchange(has_printed_, true) && !style_.ends_records) output_.print({&record_end_, 1});
}

Status CommitPrinter::print(ShownCommit& commit) {
  StyledText out;
  if (style_.kind != CommitStyle::Kind::kCustom || always_names_commit)
    TRY(add_first_line(out, commit));
  if (style_.kind == CommitStyle::Kind::kCustom) {
    out.print(output_);
    TRY(add_formatted(out = {}, commit, style_, run_, annotations_));
  } else if (style_.kind != CommitStyle::Kind::kOneLine) {
    TRY(add_headers(out.text, commit));
    add_message(out.text, TRY(commit.text())->message());
  } else if (commit.reflog == nullptr) {
    out.text += TRY(commit.subject());
  }
  const std::string note =
      style_.has_notes && style_.kind != CommitStyle::Kind::kCustom &&
              (commit.reflog == nullptr || style_.kind != CommitStyle::Kind::kOneLine)
          ? TRY(annotations_.note(commit.info.commit))
          : "";
  if (!note.empty()) out.text += "\nNotes:\n";
  for (const std::string_view line : split(note, '\n')) append(out.text, "    ", line, '\n');
  const bool is_blank = run_.line.name() == "rev-list" ? out.text.empty() : style_.is_empty();
  if (style_.ends_records && !is_blank)
    out.text +=
        commit.reflog != nullptr && style_.kind == CommitStyle::Kind::kOneLine ? '\n' : record_end_;
  out.print(output_);
  return {};
}

std::string CommitPrinter::ids_of(const ShownCommit& commit) {
  const bool is_list = run_.line.name() == "rev-list";  // It never shortens a parent's.
  const auto id_of = [this](std::string_view id) {
    return style_.shortens_commit ? run_.shorten(id, style_.id_length) : id;
  };
  std::string line = concat(style_.has_marks ? concat(commit.mark, is_list ? "" : " ") : "",
                            id_of(commit.info.commit));
  for (const std::string& parent :
       style_.has_parents ? commit.info.parents : std::span<const std::string>())
    append(line, ' ', is_list ? parent : id_of(parent));
  if (!commit.compared_with.empty()) append(line, " (from ", id_of(commit.compared_with), ')');
  return line;
}

Status CommitPrinter::add_first_line(StyledText& out, ShownCommit& commit) {
  const bool is_one_line = style_.kind == CommitStyle::Kind::kOneLine;
  out.add((is_one_line ? "" : "commit ") + ids_of(commit), style::kCommit);
  if (style_.decorates)
    add_decorations(out, TRY(annotations_.decorations(commit.id())),
                    {.has_full_names = style_.has_full_ref_names});
  out.text += is_one_line ? ' ' : '\n';

  if (commit.reflog == nullptr) return {};
  const ReflogEntry& entry = commit.reflog->entry;
  const std::string selector = selector_of(*commit.reflog, commit.reflog->ref, style_);
  out.text += is_one_line ? concat(selector, ": ", entry.message)
                          : concat("Reflog: ", selector, " (",
                                   entry.identity.substr(0, entry.identity.rfind('>') + 1),
                                   ")\nReflog message: ", entry.message, '\n');
  return {};
}

Status CommitPrinter::add_headers(std::string& out, ShownCommit& commit) {
  const CommitText& text = *TRY(commit.text());
  if (style_.kind == CommitStyle::Kind::kRaw) {
    for (const std::string_view line : split(trim_end(text.headers(), "\n"), '\n')) {
      if (!line.starts_with("parent ") && !line.starts_with("encoding ")) append(out, line, '\n');
      for (const std::string& parent :
           line.starts_with("tree ") ? commit.info.parents : std::span<const std::string>())
        append(out, "parent ", parent, '\n');
    }
    return {};
  }
  if (commit.info.parents.size() > 1) {
    out += "Merge:";
    for (const std::string& parent : commit.info.parents)
      append(out, ' ', run_.shorten(parent, style_.id_length));
    out += '\n';
  }
  TRY(add_person(out, "Author", text.author_line()));
  return style_.kind >= CommitStyle::Kind::kFull ? add_person(out, "Commit", text.committer_line())
                                                 : Status();
}

Status CommitPrinter::add_person(std::string& out, std::string_view role, std::string_view line) {
  if (!line.contains('>')) return {};
  Identity person = Identity::parse(line);
  if (style_.maps_people && role != "Tagger") person = TRY(annotations_.mapped(person));
  const bool is_fuller = style_.kind == CommitStyle::Kind::kFuller;
  if (run_.screen.grants().authors)
    append(out, role, is_fuller ? ":     " : ": ", person.name, " <", person.email, ">\n");
  if (is_fuller || style_.kind == CommitStyle::Kind::kMedium)
    append(out, is_fuller ? concat(role, "Date: ") : "Date:   ",
           style_.date.of(person.time.value_or(CommitTime())), '\n');
  return {};
}

void CommitPrinter::add_message(std::string& out, std::string_view message) const {
  out += '\n';
  for (bool has_begun = false; !message.empty();) {
    std::string_view line = trim_end(take_line(message));
    if (line.empty() && !has_begun) continue;
    if (line.empty() && style_.kind == CommitStyle::Kind::kShort) break;
    has_begun = true;
    out += "    ";
    while (style_.tab_width > 0 && line.contains('\t')) {
      const std::string_view part = line.substr(0, line.find('\t'));
      if (!is_utf8(part) ||
          std::ranges::any_of(part, [](char c) { return is_ascii(c) && c < ' '; }))
        break;
      append(out, take_until(line, '\t'),
             std::string(style_.tab_width - width_of(part) % style_.tab_width, ' '));
    }
    append(out, line, '\n');
  }
  out.resize(trim_end(out).size());
  out += '\n';
}

void CommitPrinter::print_heading(std::string_view heading) {
  if (std::exchange(has_printed_, true)) output_.print("\n");
  output_.print(heading, style::kCommit);
  output_.print("\n");
}

Status CommitPrinter::print_tag(std::string_view stored) {
  const CommitText text(stored);
  print_heading(concat("tag ", text.header("tag")));
  std::string out;
  if (style_.kind != CommitStyle::Kind::kOneLine)
    TRY(add_person(out, "Tagger", text.author_line()));
  output_.print(concat(out, text.headers().ends_with("\n\n") ? "\n" : "", text.message()));
  return {};
}

}  // namespace fossick
