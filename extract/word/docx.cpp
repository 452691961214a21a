// WordprocessingML (ECMA-376).
#include <ranges>
#include <set>

#include "extract/extractors.hpp"
#include "extract/word/word_part.hpp"

namespace fossick {
namespace {

using Relationship = WordPackage::Relationship;

// Reads the main part, and then the parts that it refers to.
class DocxReader {
 public:
  DocxReader(WordPackage& package, std::vector<Relationship> related, bool are_listed,
             TextBuilder& out)
      : package_(package), related_(std::move(related)), are_listed_(are_listed), out_(out) {}

  Status read(const std::string& main_name, XmlElement main) {
    if (find("vbaproject") != nullptr) out_.note(limitation::kMacros);
    if (TRY(read_related(find("comments")))["comment"]) out_.note(limitation::kComments);
    const std::string background =
        lower_case(main["background"].attribute("color").value_or("ffffff"));
    WordDocument document{WordStyles(TRY(read_related(find("styles")))),
                          WordLists(TRY(read_related(find("numbering")))), background != "ffffff"};
    TRY(WordPart(main_name, document, out_).add(main, true));
    TRY(add_notes(find("footnotes"), document.footnote_marks, document));
    TRY(add_notes(find("endnotes"), document.endnote_marks, document));
    return add_headers_and_footers(document);
  }

 private:
  const Relationship* find(std::string_view kind) const {
    const auto found = std::ranges::find(related_, kind, &Relationship::kind);
    return found == related_.end() ? nullptr : &*found;
  }

  Result<XmlElement> read_related(const Relationship* relationship) {
    if (relationship == nullptr) return XmlElement();
    const XmlElement root = TRY(package_.read(relationship->target));
    if (!root) out_.note(limitation::kUnreadable);
    return root;
  }

  // Only the notes that the text refers to are shown.
  Status add_notes(const Relationship* relationship, std::map<std::string_view, std::string> marks,
                   WordDocument& document) {
    WordPart part(relationship == nullptr ? "" : relationship->target, document, out_);
    for (const XmlElement note : TRY(read_related(relationship))) {
      const auto mark = marks.extract(note.attribute("id").value_or(""));
      TRY(part.add(note, !mark.empty() || !are_listed_, mark.empty() ? "" : mark.mapped()));
    }
    if (!marks.empty()) out_.note(limitation::kUnreadable);
    return {};
  }

  // The ids of the headers and footers that some page shows.
  Result<std::set<std::string_view>> shown_ids(const WordDocument& document) {
    const bool has_even_pages = is_on(TRY(read_related(find("settings")))["evenAndOddHeaders"]);
    std::set<std::string_view> shown;
    std::map<std::string_view, std::string_view> for_first_page;  // Later sections inherit them.
    for (const XmlElement section : document.sections) {
      for (const XmlElement reference : section) {
        if (!reference.name().ends_with("erReference")) continue;
        const std::string_view id = reference.attribute("id").value_or("");
        const std::string_view type = reference.attribute("type").value_or("");
        if (type == "first") for_first_page[reference.name()] = id;
        if (type != "first" && (type != "even" || has_even_pages)) shown.insert(id);
      }
      if (is_on(section["titlePg"])) shown.insert_range(for_first_page | std::views::values);
    }
    return shown;
  }

  Status add_headers_and_footers(WordDocument& document) {
    std::set<std::string_view> shown = TRY(shown_ids(document));
    std::map<std::pair<bool, std::string>, bool> parts;  // Headers come first, each by its name.
    for (const Relationship& each : related_) {
      if (each.kind == "header" || each.kind == "footer")
        parts[{each.kind == "footer", each.target}] |= shown.erase(each.id) > 0 || !are_listed_;
    }
    if (are_listed_ && !shown.empty()) out_.note(limitation::kUnreadable);
    for (const auto& [key, is_shown] : parts) {
      const Relationship part{.target = key.second};
      TRY(WordPart(part.target, document, out_).add(TRY(read_related(&part)), is_shown));
    }
    return {};
  }

  WordPackage& package_;
  const std::vector<Relationship> related_;
  const bool are_listed_;
  TextBuilder& out_;
};

}  // namespace

Status extract_docx(std::string_view bytes, TextBuilder& out) {
  WordPackage package(bytes, out.settings());
  TRY(package.open());
  for (const Relationship& each : TRY(package.relationships_of(""))) {
    const XmlElement main =
        each.kind == "officedocument" ? TRY(package.read(each.target)) : XmlElement();
    if (main.name() != "document") continue;
    return DocxReader(package, TRY(package.relationships_of(each.target)),
                      package.lists_relationships_of(each.target), out)
        .read(each.target, main);
  }
  return invalid("it is a zip archive, but no Word document");
}

}  // namespace fossick
