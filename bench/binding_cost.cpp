// Usage: binding_cost REPOSITORY PDFIUM_LIBRARY PATH...
// Times binding each tracked file, beside a bare parse of it by the extractor's library.
#include <expat.h>
#include <gumbo.h>
#include <libfyaml.h>
#include <rapidjson/reader.h>

#include <iomanip>
#include <iostream>

#include "api/open/open_session.hpp"
#include "extract/data/toml_library.hpp"
#include "extract/extract.hpp"
#include "extract/pdf/pdfium.hpp"
#include "extract/word/zip_archive.hpp"
#include "odb/tree.hpp"

namespace fossick {
namespace {

double best_seconds(FunctionRef<void()> work) {
  double best = 1e9;
  for (int run = 0; run < 5; ++run) {
    const auto start = Clock::now();
    work();
    best = std::min(best, std::chrono::duration<double>(Clock::now() - start).count());
  }
  return best;
}

void parse_yaml(const std::string& text) {
  const fy_parse_cfg config{.flags = FYPCF_QUIET};
  fy_parser* parser = fy_parser_create(&config);
  fy_parser_set_string(parser, text.data(), text.size());
  while (fy_event* event = fy_parser_parse(parser)) fy_parser_event_free(parser, event);
  fy_parser_destroy(parser);
}

void parse_docx(const std::string& bytes) {
  ZipArchive archive(bytes);
  XML_Parser parser = XML_ParserCreate(nullptr);
  std::ignore =
      archive.read(archive.open()->at("word/document.xml"), [parser](std::string_view piece) {
        XML_Parse(parser, piece.data(), static_cast<int>(piece.size()), piece.empty() ? 1 : 0);
        return Status();
      });
  XML_ParserFree(parser);
}

void parse_pdf(const std::string& bytes, const std::string& library) {
  const Pdfium api = Pdfium::load(library).take();
  void* document = api.load_document(bytes.data(), bytes.size(), nullptr);
  for (int index = 0; index < api.page_count(document); ++index) {
    void* page = api.load_page(document, index);
    api.close_text(api.load_text(page));
    api.close_page(page);
  }
  api.close_document(document);
}

// Returns false for an extractor that has no library.
bool parse_bare(std::string_view extractor, const std::string& bytes, const std::string& pdfium) {
  if (extractor == "json" || extractor == "notebook") {
    rapidjson::StringStream stream(bytes.c_str());
    rapidjson::BaseReaderHandler<> nothing;
    rapidjson::Reader().Parse(stream, nothing);
  }
  if (extractor == "yaml") parse_yaml(bytes);
  if (extractor == "toml") std::ignore = toml::parse(bytes);
  if (extractor.ends_with("html"))
    gumbo_destroy_output(&kGumboDefaultOptions, gumbo_parse(bytes.c_str()));
  if (extractor == "docx") parse_docx(bytes);
  if (extractor == "pdf") parse_pdf(bytes, pdfium);
  return extractor != "lines" && extractor != "unified-diff";
}

Answer<> measure(const std::string& repository, const std::string& pdfium,
                 const std::string& path) {
  const Options options{.repository = repository, .sources = {path}, .pdfium_library = pdfium};
  const auto session = TRY(open_session(options));
  const Evidence& evidence = *TRY(bind_sources(*session));
  ObjectReader reader = session->reader();
  const Entry entry =
      TRY(read_path(reader, TRY(read_commit_tree(reader, session->scope()->pin())), path));
  const std::string bytes(TRY(reader.read(entry.id, ObjectType::kBlob)).view());
  const SourceFormat& format = *format_of(path);

  const double bind = best_seconds([&] { std::ignore = bind_sources(**open_session(options)); });
  const double print = best_seconds([&] { evidence.binding(); });
  const double extraction =
      best_seconds([&] { std::ignore = extract(format, bytes, {.pdfium_library = pdfium}); });
  bool has_library = false;
  const double bare =
      best_seconds([&] { has_library = parse_bare(format.extractor.name, bytes, pdfium); });
  const double megabytes = static_cast<double>(bytes.size()) / 1e6;
  std::cout << std::fixed << std::setprecision(1) << "| " << path << " | " << megabytes << " | "
            << megabytes / bind << " | " << megabytes / (bind + print) << " | ";
  if (has_library) std::cout << extraction / bare << "x | " << bind / bare << "x";
  std::cout << (has_library ? " |\n" : " | |\n");
  return {};
}

}  // namespace
}  // namespace fossick

// NOLINTNEXTLINE(bugprone-exception-escape): a benchmark may end so.
int main(int argc, char** argv) {
  const std::vector<std::string> words(argv + 1, argv + argc);
  std::cout
      << "| File | MB | Bound, MB/s | And printed, MB/s | Extraction / parse | Bind / parse |\n"
         "|---|--:|--:|--:|--:|--:|\n";
  for (size_t i = 2; i < words.size(); ++i) {
    const auto outcome = fossick::measure(words[0], words[1], words[i]);
    if (!outcome.ok()) std::cout << outcome.error().message << '\n';
  }
}
