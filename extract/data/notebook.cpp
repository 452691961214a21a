// Jupyter's nbformat 4.
#include "extract/data/json_values.hpp"
#include "extract/extractors.hpp"

namespace fossick {
namespace {

// Gathers each cell from its leaves, whose keys may come in any order.
class NotebookReader {
 public:
  explicit NotebookReader(TextBuilder& out) : out_(out) {}

  Status read(std::string_view text) {
    TRY(visit_json(text, [this](const JsonLeaf& leaf) { return take(leaf); }));
    if (!is_version_4_ || !has_cells_) {
      return invalid("it is not a Jupyter notebook of nbformat 4, with a list of cells");
    }
    return end_cell();
  }

 private:
  Status take(const JsonLeaf& leaf) {
    std::string_view path = leaf.pointer;
    if (path == "/nbformat") is_version_4_ = leaf.text == "4";
    has_cells_ |= path == "/cells" && leaf.text == "[]";
    if (!skip_prefix(path, "/cells/")) return {};
    has_cells_ = true;
    const uint32_t number = parse_number<uint32_t>(take_until(path, '/')).value_or(0) + 1;
    if (number != number_) TRY(end_cell());
    number_ = number;

    const std::string_view field = take_until(path, '/');
    if (field == "outputs" && !path.empty()) take_output(path, leaf);
    if (!leaf.is_string) return {};
    if (field == "cell_type") kind_ = leaf.text;
    if (field == "source") source_ += leaf.text;
    if (field == "attachments") out_.note(limitation::kNonText);
    return {};
  }

  void take_output(std::string_view path, const JsonLeaf& leaf) {
    const std::string_view index = take_until(path, '/');
    const bool is_data = skip_prefix(path, "data/");
    const std::string_view field = take_until(path, '/');
    const bool is_text =
        is_data ? field == "text~1plain" : field == "text" || field == "ename" || field == "evalue";
    if (is_data && !is_text) out_.note(limitation::kNonText);
    if (!is_text || !leaf.is_string) return;
    const bool is_new = index != output_index_ || (field != "text" && !is_data);
    if (is_new && !outputs_.empty() && !outputs_.ends_with('\n')) outputs_ += '\n';
    output_index_ = index;
    outputs_ += leaf.text;
  }

  Status end_cell() {
    if (number_ == 0) return {};
    const std::string kind = std::exchange(kind_, {});
    if (kind != "code" && kind != "markdown" && kind != "raw") {
      return invalid("cell ", number_, " is not of the type code, markdown or raw");
    }
    TRY(out_.add({PlaceKind::kCell, number_}, kind, std::exchange(source_, {})));
    return out_.add({PlaceKind::kCell, number_}, "output", std::exchange(outputs_, {}));
  }

  TextBuilder& out_;
  bool is_version_4_ = false;
  bool has_cells_ = false;
  uint32_t number_ = 0;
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
