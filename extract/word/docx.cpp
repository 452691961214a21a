// WordprocessingML (ECMA-376).
#include <array>

#include "extract/extractors.hpp"
#include "extract/word/zip_archive.hpp"
#include "extract/xml.hpp"

namespace fossick {
namespace {

bool is_on(XmlAttributes toggle) {
  const std::string_view value = toggle.find("val").value_or("1");
  return value != "0" && value != "false" && value != "off";
}

// Learns which styles hide their text.
class WordStyles final : public XmlReader {
 public:
  bool hides(std::string_view id) const {
    for (size_t hops = 0; hops < kMaxHops; ++hops) {
      const auto style = styles_.find(id);
      if (style == styles_.end()) break;
      if (style->second.hides) return *style->second.hides;
      id = style->second.based_on;
    }
    return false;
  }

 private:
  static constexpr size_t kMaxHops = 32;

  struct Style {
    std::string based_on;
    std::optional<bool> hides;
  };

  Status open(std::string_view name, XmlAttributes attributes) override {
    name = local_name(name);
    if (name == "style") current_ = &styles_[std::string(attributes.find("styleId").value_or(""))];
    if (current_ == nullptr) return {};
    if (name == "basedOn") current_->based_on = attributes.find("val").value_or("");
    if (name == "vanish") current_->hides = is_on(attributes);
    return {};
  }
  Status close(std::string_view /*name*/) override { return {}; }

  std::map<std::string, Style, std::less<>> styles_;
  Style* current_ = nullptr;
};

// Reads the paragraphs and table cells of one part.
class WordPart final : public XmlReader {
 public:
  WordPart(std::string_view name, const WordStyles& styles, TextBuilder& out)
      : name_(name), styles_(styles), out_(out) {}

 private:
  // A text box or a table puts one inside another.
  struct Block {
    Place place;
    std::string text;
    size_t depth = 0;
    bool hides_paragraph = false;
    bool hides_run = false;
    bool is_in_run = false;
  };

  Status open(std::string_view name, XmlAttributes attributes) override {
    ++depth_;
    if (skipped_depth_ > 0) return {};
    name = local_name(name);
    if (name == "altChunk") return invalid("it embeds another document, which cannot be read");
    if (name == "sdt") out_.note(limitation::kContentControls);
    if (name == "del" || name == "moveFrom") out_.note(limitation::kHidden);
    if (name == "drawing" || name == "pict" || name == "object") out_.note(limitation::kNonText);
    // A fallback repeats its sibling, and a change holds the former properties.
    if (name == "sdt" || name == "del" || name == "moveFrom" || name == "Fallback" ||
        name.ends_with("PrChange")) {
      skipped_depth_ = depth_;
    } else if (name == "tc") {
      blocks_.push_back({{PlaceKind::kTableCell, ++cells_}, "", depth_});
    } else if (name == "p" && !is_directly_in_cell()) {
      blocks_.push_back({{PlaceKind::kParagraph, ++paragraphs_}, "", depth_});
    } else if (!blocks_.empty()) {
      open_in_block(blocks_.back(), name, attributes);
    }
    return {};
  }

  void open_in_block(Block& block, std::string_view name, XmlAttributes attributes) {
    const auto has_hiding_style = [&] {
      return styles_.hides(attributes.find("val").value_or(""));
    };
    if (name == "p") block.hides_paragraph = false;
    if (name == "pStyle") block.hides_paragraph = has_hiding_style();
    if (name == "r") {
      block.is_in_run = true;
      block.hides_run = block.hides_paragraph;
    }
    if (!block.is_in_run) return;
    if (name == "rStyle") block.hides_run |= has_hiding_style();
    if (name == "vanish") block.hides_run = is_on(attributes);
    if (name == "t") is_in_text_ = true;
    if (name == "tab") add_to_run("\t");
    if (name == "br" || name == "cr") add_to_run("\n");
    if (name == "noBreakHyphen") add_to_run("-");
    if (name == "sym") out_.note(limitation::kNonText);
  }

  Status close(std::string_view name) override {
    const size_t depth = depth_--;
    is_in_text_ = false;
    if (skipped_depth_ == depth) skipped_depth_ = 0;
    if (skipped_depth_ > 0 || blocks_.empty()) return {};
    Block& block = blocks_.back();
    if (local_name(name) == "r") block.is_in_run = false;
    if (local_name(name) == "p") block.text += '\n';
    if (block.depth != depth) return {};
    TRY(out_.add(block.place, name_, trim(block.text)));
    blocks_.pop_back();
    return {};
  }

  void text(std::string_view piece) override {
    if (is_in_text_) add_to_run(piece);
  }

  void add_to_run(std::string_view piece) {
    if (blocks_.back().hides_run) {
      out_.note(limitation::kHidden);
    } else {
      blocks_.back().text += piece;
    }
  }

  bool is_directly_in_cell() const {
    return !blocks_.empty() && blocks_.back().place.kind == PlaceKind::kTableCell &&
           !blocks_.back().is_in_run;
  }

  const std::string_view name_;
  const WordStyles& styles_;
  TextBuilder& out_;
  std::vector<Block> blocks_;
  size_t depth_ = 0;
  size_t skipped_depth_ = 0;  // Of the element that is being passed over, or 0.
  uint32_t paragraphs_ = 0;
  uint32_t cells_ = 0;
  bool is_in_text_ = false;
};

// True of `stem`.xml, with or without a number.
bool is_part(std::string_view name, std::string_view stem) {
  return skip_prefix(name, stem) && trim_start(name, "0123456789") == ".xml";
}

}  // namespace

Status extract_docx(std::string_view bytes, TextBuilder& out) {
  constexpr std::array<std::string_view, 6> kStems = {"word/styles",    "word/document",
                                                      "word/footnotes", "word/endnotes",
                                                      "word/header",    "word/footer"};
  ZipArchive archive(bytes);
  const auto members = TRY(archive.open());
  if (std::ranges::none_of(members,
                           [](auto& each) { return is_part(each.first, "word/document"); })) {
    return invalid("it is a zip archive, but no Word document");
  }
  if (members.contains("word/vbaProject.bin")) out.note(limitation::kMacros);
  if (members.contains("word/comments.xml")) out.note(limitation::kComments);

  WordStyles styles;
  uint64_t bytes_left = out.settings().max_unpacked_bytes;
  for (const std::string_view stem : kStems) {
    for (const auto& [name, member] : members) {
      if (!is_part(name, stem)) continue;
      if (member.size > bytes_left) {
        return over_limit("it unpacks to more than ", out.settings().max_unpacked_bytes,
                          " bytes, four times extractionMaxOriginalBytes");
      }
      bytes_left -= member.size;
      WordPart part(name, styles, out);
      XmlReader& reader = name == "word/styles.xml" ? static_cast<XmlReader&>(styles) : part;
      const Status status = archive.read(member, [&](std::string_view piece) -> Status {
        TRY(out.settings().deadline.check());
        return reader.feed(piece, piece.empty());
      });
      if (!status.ok()) return status.error().at("its part ", name);
    }
  }
  return {};
}

}  // namespace fossick
