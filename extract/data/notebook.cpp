// Jupyter's nbformat 3 and 4.
#include "base/utf8.hpp"
#include "extract/data/json_values.hpp"
#include "extract/extractors.hpp"

namespace fossick {
namespace {

// Output as Jupyter shows it: without a terminal's escape sequences, and with only the last of the
// lines that overwrite each other, as a progress bar's do.
std::string as_shown(std::string_view output) {
  std::string shown;
  while (!output.empty()) {
    const size_t plain = std::min(output.find_first_of("\x1b\r\b"), output.size());
    shown += output.substr(0, plain);
    output.remove_prefix(plain);
    if (output.empty()) break;
    const uint8_t control = take_byte(output);
    if (control == '\x1b' && skip_prefix(output, "[")) {
      output = trim_start(output, "0123456789;:?");
      output.remove_prefix(output.empty() ? 0 : 1);
    } else if (control == '\b' && !shown.empty() && !shown.ends_with('\n')) {
      shown.resize(utf8_prefix(shown, shown.size() - 1).size());
    } else if (control == '\r' && !output.empty() && !is_space(output.front())) {
      shown.resize(shown.rfind('\n') + 1);
    }
  }
  return shown;
}

// Gathers each cell from its leaves, whose keys may come in any order.
class NotebookReader {
 public:
  explicit NotebookReader(TextBuilder& out) : out_(out) {}

  Status read(std::string_view text) {
    TRY(visit_json(text, [this](const JsonLeaf& leaf) { return take(leaf); }));
    if (!has_known_version_ || !has_cells_)
      return invalid("it is not a Jupyter notebook of nbformat 3 or 4, with a list of cells");
    return end_cell();
  }

 private:
  Status take(const JsonLeaf& leaf) {
    std::string_view path = leaf.pointer;
    if (path == "/nbformat") has_known_version_ = leaf.text == "3" || leaf.text == "4";
    // Version 3 has its cells in worksheets.
    if (skip_prefix(path, "/worksheets/")) take_until(path, '/');
    skip_prefix(path, "/");
    has_cells_ |= path == "cells" && leaf.text == "[]";
    if (!skip_prefix(path, "cells/")) return {};
    has_cells_ = true;
    take_until(path, '/');
    if (const auto cell = trim_end(leaf.pointer.substr(0, leaf.pointer.size() - path.size()), "/");
        cell != cell_) {
      TRY(end_cell());
      cell_ = cell;
      ++number_;
    }
    const std::string_view field = take_until(path, '/');
    if (!leaf.is_string) return {};
    if (field == "outputs") take_output(path, leaf.text);
    if (field == "cell_type") kind_ = leaf.text == "heading" ? "markdown" : leaf.text;
    if (field == "source" || field == "input") source_ += leaf.text;
    if (field == "attachments") out_.note(limitation::kNonText);
    return {};
  }

  void take_output(std::string_view path, std::string_view text) {
    const std::string_view index = take_until(path, '/');
    skip_prefix(path, "data/");
    const std::string_view field = take_until(path, '/');
    if (field == "output_type" || field == "name" || field == "stream" || field == "metadata")
      return;
    const bool is_line = field == "ename" || field == "evalue" || field == "traceback";
    if (!is_line && field != "text" && field != "text~1plain")
      return out_.note(limitation::kNonText);
    if ((index != output_index_ || is_line) && !outputs_.empty() && !outputs_.ends_with('\n'))
      outputs_ += '\n';
    output_index_ = index;
    outputs_ += text;
  }

  Status end_cell() {
    if (number_ == 0) return {};
    const std::string kind = std::exchange(kind_, {});
    if (kind != "code" && kind != "markdown" && kind != "raw")
      return invalid("cell ", number_, " is not of the type code, markdown or raw");
    TRY(out_.add({PlaceKind::kCell, number_}, kind, std::exchange(source_, {})));
    return out_.add({PlaceKind::kCell, number_}, "output", as_shown(std::exchange(outputs_, {})));
  }

  TextBuilder& out_;
  bool has_known_version_ = false;
  bool has_cells_ = false;
  uint32_t number_ = 0;
  std::string cell_;  // Its pointer.
  std::string kind_;
  std::string source_;
  std::string outputs_;
  std::string output_index_;
};

}  // namespace

Status extract_notebook(std::string_view text, TextBuilder& out) {
  return NotebookReader(out).read(text);
}

}  // namespace fossick
