#pragma once

#include "api/text/patch_printer.hpp"
#include "diffcore/patch.hpp"
#include "frontends/cli/invocation.hpp"
#include "frontends/cli/print/diff_stat.hpp"

namespace fossick {

// Which of git's forms a diff takes. Several may be set.
struct ChangeFormat {
  bool raw = false;
  bool name_only = false;
  bool name_status = false;
  bool check = false;
  bool numstat = false;
  bool stat = false;
  bool shortstat = false;
  bool summary = false;
  bool patch = false;

  StatLayout layout;
  bool ends_by_nul = false;
  bool has_full_index = false;
  size_t id_length = 0;      // 0 for the usual one.
  size_t raw_id_length = 0;  // The same, for --raw.
  std::string relative_to;

  bool has_names() const { return raw || name_only || name_status; }
  bool has_counts() const { return numstat || stat || shortstat; }
  bool has_lists() const { return has_names() || has_counts() || summary; }
  bool has_any() const { return has_lists() || patch || check; }
};

// Prints the files of a diff, which have their details.
class ChangePrinter {
 public:
  using Files = std::span<const DiffFile>;

  // All are borrowed.
  ChangePrinter(Invocation& run, const ChangeFormat& format, TextOutput& output);

  // Each returns whether a patch must be parted from what it printed. `indent` is a graph's width.
  bool print_names(Files files);
  bool print_counts(Files files, size_t indent = 0);
  bool print_lists(Files files, size_t indent = 0);
  void print_separator();
  // With --check, their faults.
  void print_patches(Files files);

  bool has_found_faults() const { return has_found_faults_; }

 private:
  std::string_view path_of(const std::optional<std::string>& path) const;
  std::string label_of(const DiffFile& file) const;
  std::string raw_fields_of(const DiffFile& file);
  bool print_summary(Files files);

  Invocation& run_;
  const ChangeFormat& format_;
  TextOutput& output_;
  PatchPrinter patches_;
  const char end_ = format_.ends_by_nul ? '\0' : '\n';
  bool has_found_faults_ = false;
};

// git's letter for a status, such as 'M'.
inline char letter_of(std::string_view status) {
  return status == "conflicted" ? 'U' : to_upper(status.front());
}
inline std::string mode_text(uint32_t mode) { return mode_text(static_cast<Mode>(mode)); }

}  // namespace fossick
