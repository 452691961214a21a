#include "frontends/cli/print/change_printer.hpp"

#include "frontends/cli/print/text_width.hpp"
#include "frontends/cli/print/whitespace_check.hpp"

namespace fossick {

ChangePrinter::ChangePrinter(Invocation& run, const ChangeFormat& format, TextOutput& output)
    : run_(run),
      format_(format),
      output_(output),
      patches_(
          output, format.has_full_index
                      ? PatchPrinter::Shortener()
                      : [&run, &format](std::string_view id, bool is_of_merge) {
                          return run.shorten(id, is_of_merge ? 0 : format.id_length);
                        }) {}

std::string_view ChangePrinter::path_of(const std::optional<std::string>& path) const {
  std::string_view name = path ? *path : kWithheld;
  skip_prefix(name, format_.relative_to);
  return name;
}

std::string ChangePrinter::label_of(const DiffFile& file) const {
  std::string name = run_.quote(path_of(file.path));
  if (!file.old_path) return name;
  const std::string old_name = run_.quote(path_of(file.old_path));
  return name.starts_with('"') || old_name.starts_with('"') ? concat(old_name, " => ", name)
                                                            : rename_label(old_name, name);
}

std::string ChangePrinter::raw_fields_of(const DiffFile& file) {
  const FileDetails& details = file.details.value();
  std::string modes = mode_text(details.old_mode);
  const auto id_of = [this](const std::string& id) {
    return concat(' ', run_.shorten(id.empty() ? run_.zero_id() : id, format_.raw_id_length));
  };
  std::string ids = id_of(details.old_id);
  for (const MergedVersion& version : details.merged) {
    append(modes, ' ', mode_text(version.mode));
    ids += id_of(version.id);
  }
  return concat(std::string(details.merged.size() + 1, ':'), modes, ' ',
                mode_text(details.new_mode), ids,
                id_of(details.is_in_work_tree ? "" : details.new_id), ' ');
}

bool ChangePrinter::print_names(Files files) {
  const char gap = format_.ends_by_nul ? '\0' : '\t';
  const auto name_of = [this](const std::optional<std::string>& path) {
    return format_.ends_by_nul ? std::string(path_of(path)) : run_.quote(path_of(path));
  };
  for (const DiffFile& file : format_.has_names() ? files : Files()) {
    const FileDetails& details = file.details.value();
    if (details.only_whitespace && details.merged.empty()) continue;
    std::string line = format_.raw ? raw_fields_of(file) : "";
    if (!format_.name_only) {
      line += letter_of(file.status.value());
      for (const MergedVersion& version : details.merged) line += letter_of(version.status);
      if (file.old_path && details.merged.empty())
        append(line, concat(1000 + details.similarity_percent).substr(1), gap,
               name_of(file.old_path));
      line += gap;
    }
    output_.print(concat(line, name_of(file.path), end_));
  }
  return format_.has_names() && !files.empty();
}

bool ChangePrinter::print_counts(Files files, size_t indent) {
  std::vector<StatRow> rows;
  for (const DiffFile& file : format_.has_counts() ? files : Files()) {
    run_.notes.add_if_withheld(file);
    if (!file.details->only_whitespace) rows.push_back({label_of(file), &file});
  }
  for (const StatRow& row : format_.numstat ? rows : std::span<const StatRow>()) {
    std::string line = row.is_binary() ? "-\t-\t" : concat(row.added(), '\t', row.removed(), '\t');
    if (format_.ends_by_nul && row.file->old_path)
      append(line, end_, path_of(row.file->old_path), end_);
    output_.print(concat(line, format_.ends_by_nul ? path_of(row.file->path) : row.name, end_));
  }
  if (format_.stat && !rows.empty()) {
    StatLayout layout = format_.layout;
    if (layout.width == 0) layout.width = std::max(output_columns(), indent + 1) - indent;
    print_stat(output_, rows, layout);
    print_stat_total(output_, rows);
  }
  if (format_.shortstat && !rows.empty()) print_stat_total(output_, rows);
  const bool has_summary = format_.summary && print_summary(files);
  return has_summary || (format_.has_counts() && !files.empty());
}

bool ChangePrinter::print_lists(Files files, size_t indent) {
  const bool has_names = print_names(files);
  return print_counts(files, indent) || has_names;
}

bool ChangePrinter::print_summary(Files files) {
  std::string out;
  for (const DiffFile& file : files) {
    const FileDetails& details = file.details.value();
    if (file.status == "added")
      append(out, " create mode ", mode_text(details.new_mode), ' ', label_of(file), '\n');
    if (file.status == "deleted")
      append(out, " delete mode ", mode_text(details.old_mode), ' ', label_of(file), '\n');
    if (file.old_path)
      append(out, file.status == "copied" ? " copy " : " rename ", label_of(file), " (",
             details.similarity_percent, "%)\n");
    if (details.old_mode != details.new_mode && details.old_mode != 0 && details.new_mode != 0)
      append(out, " mode change ", mode_text(details.old_mode), " => ", mode_text(details.new_mode),
             file.old_path ? "" : ' ' + label_of(file), '\n');
  }
  output_.print(out);
  return !out.empty();
}

void ChangePrinter::print_separator() { output_.print({&end_, 1}); }

void ChangePrinter::print_patches(Files files) {
  for (const DiffFile& file : files) {
    run_.notes.add_if_withheld(file);
    if (!file.patch) continue;
    if (format_.check)
      has_found_faults_ |= print_whitespace_faults(output_, path_of(file.path), *file.patch);
    else
      patches_.print(*file.patch);
  }
}

}  // namespace fossick
