#include "extract/extract.hpp"

#include <array>

#include "base/byte_search.hpp"
#include "base/encoding.hpp"
#include "base/utf8.hpp"
#include "extract/extractors.hpp"
#include "extract/html/html_encoding.hpp"

namespace fossick {
namespace {

Status extract_lines(std::string_view text, TextBuilder& out) {
  out.extracted().text.reserve(text.size());
  for (uint32_t number = 1; !text.empty(); ++number) {
    TRY(out.add({PlaceKind::kLine, number}, "", take_whole_line(text)));
  }
  return {};
}

using enum Extractor::Input;
constexpr Extractor kLines{"lines", 1, kText, extract_lines};
constexpr Extractor kJson{"json", 2, kText, extract_json};
constexpr Extractor kYaml{"yaml", 2, kText, extract_yaml};
constexpr Extractor kToml{"toml", 2, kText, extract_toml};
constexpr Extractor kNotebook{"notebook", 2, kText, extract_notebook};
constexpr Extractor kHtml{"html", 2, kPage, extract_html};
constexpr Extractor kXhtml{"xhtml", 2, kPage, extract_xhtml};
constexpr Extractor kDocx{"docx", 2, kBytes, extract_docx};
constexpr Extractor kPdf{"pdf", 2, kBytes, extract_pdf};
constexpr Extractor kDiff{"unified-diff", 1, kBytes, extract_diff};

constexpr auto kFormats = std::to_array<SourceFormat>({
    {".diff", "text/x-diff", kDiff},
    {".docx", "application/vnd.openxmlformats-officedocument.wordprocessingml.document", kDocx},
    {".htm", "text/html", kHtml},
    {".html", "text/html", kHtml},
    {".ipynb", "application/x-ipynb+json", kNotebook},
    {".js", "text/javascript", kLines},
    {".json", "application/json", kJson},
    {".markdown", "text/markdown", kLines},
    {".md", "text/markdown", kLines},
    {".mdx", "text/mdx", kLines},
    {".patch", "text/x-diff", kDiff},
    {".pdf", "application/pdf", kPdf},
    {".toml", "application/toml", kToml},
    {".ts", "text/typescript", kLines},
    {".txt", "text/plain", kLines},
    {".xhtml", "application/xhtml+xml", kXhtml},
    {".yaml", "application/yaml", kYaml},
    {".yml", "application/yaml", kYaml},
});

Status check_text(std::string_view text) {
  const size_t valid = utf8_valid_size(text);
  const size_t fault = std::min(valid, text.find('\0'));
  if (fault == text.size()) return {};
  return invalid("line ", line_number_at(text, fault),
                 fault == valid ? " is not UTF-8" : " holds a NUL byte",
                 ": it is no text, or must be saved as UTF-8");
}

// git stores such a file in place of one that lies elsewhere.
bool is_pointer_file(std::string_view bytes) {
  constexpr size_t kMaxPointerBytes = 1024;
  if (bytes.size() > kMaxPointerBytes) return false;
  if (bytes.starts_with("/annex/objects/")) return !trim_end(bytes).contains('\n');
  return bytes.starts_with("version https://") && bytes.contains("\noid sha256:") &&
         bytes.contains("\nsize ");
}

}  // namespace

const SourceFormat& plain_text_format() { return *format_of(".txt"); }

std::span<const SourceFormat> source_formats() { return kFormats; }

const SourceFormat* format_of(std::string_view path) {
  const auto* format = std::ranges::find_if(kFormats, [name = lower_case(path)](const auto& each) {
    return name.ends_with(each.extension);
  });
  return format == kFormats.end() ? nullptr : format;
}

Result<ExtractedText> extract(const SourceFormat& format, std::string_view original,
                              const ExtractionSettings& settings) {
  if (is_pointer_file(original))
    return invalid("it is only a git-LFS or git-annex pointer; commit the document itself");
  // A page that is valid UTF-8 is taken for that, unless it has the escapes of ISO 2022.
  std::optional<std::string> decoded;
  if (format.extractor.input == kPage && !has_utf16_mark(original) &&
      (!is_utf8(original) || original.contains('\x1b'))) {
    if (const std::string encoding = declared_encoding(original); !encoding.empty())
      decoded = convert_to_utf8(original, encoding);
    if (decoded) original = *decoded;
  }
  std::string converted;
  if (format.extractor.input != kBytes) {
    original = TRY(as_plain_text(original, converted));
    TRY(check_text(original));
  }
  TextBuilder out(settings);
  TRY(format.extractor.run(original, out));
  TRY(settings.deadline.check());
  ExtractedText& extracted = out.extracted();
  if (!is_utf8(extracted.text) || !is_utf8(extracted.names)) {
    return invalid("it holds an escape that stands for no Unicode character");
  }
  if (extracted.spans.empty() && !extracted.limitations.empty()) {
    return invalid("none of its content can be served as text (", join(extracted.limitations, ", "),
                   ')');
  }
  return std::move(extracted);
}

}  // namespace fossick
