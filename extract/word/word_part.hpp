#pragma once

#include <map>
#include <vector>

#include "extract/word/word_lists.hpp"
#include "extract/word/word_styles.hpp"

namespace fossick {

// What the parts of one document share.
struct WordDocument {
  WordStyles styles;
  WordLists lists;
  bool has_background = false;

  // The marks of the footnotes and endnotes that the text refers to, by their ids.
  std::map<std::string_view, std::string> footnote_marks;
  std::map<std::string_view, std::string> endnote_marks;
  std::vector<XmlElement> sections;
};

// Serves the paragraphs and table cells of one part. An element that it does not know parts the
// text.
class WordPart {
 public:
  WordPart(std::string name, WordDocument& document, TextBuilder& out)
      : name_(std::move(name)), document_(document), out_(out) {}

  // Adds what an element holds. If it is not shown, that only names a limitation. `note_mark` is
  // that of the footnote or endnote that it is.
  Status add(XmlElement story, bool is_shown, std::string_view note_mark = "");

 private:
  // What an element inherits from those around it.
  struct Context {
    MarkedText* text = nullptr;  // Of the paragraph or cell, if there is one.
    bool is_in_cell = false;
    bool is_hidden = false;
    bool is_shaded = false;  // So white text can be read.
    RunFormat table_format;
    RunFormat format;

    void part() const {
      if (text != nullptr) text->part();
    }
  };

  Status add_children(XmlElement parent, const Context& context);
  Status add_element(XmlElement element, const Context& context);
  Status add_table(XmlElement table, Context context);
  Status add_cell(XmlElement cell, CellPosition position, Context context);
  Status add_paragraph(XmlElement paragraph, Context context);
  void add_label(XmlElement properties, const WordStyles::Style& style, const Context& context);
  Status add_run(XmlElement run, Context context);
  Status add_run_content(XmlElement element, const Context& context);
  Status add_text_boxes(XmlElement drawing, Context context);
  void add_field_character(XmlElement character, const Context& context);
  void add_note_mark(XmlElement reference, const Context& context);
  void add_text(std::string_view text, const Context& context);
  void leave_out(std::string_view limitation, const Context& context);

  const std::string name_;
  WordDocument& document_;
  TextBuilder& out_;
  std::string_view note_mark_;
  uint32_t paragraphs_ = 0;
  uint32_t cells_ = 0;
  // The open fields. A field has an instruction, which no reader sees, and then its result.
  struct Field {
    XmlElement form;
    std::string instruction;
    bool is_in_result = false;
  };
  std::vector<Field> fields_;
  size_t open_instructions_ = 0;
};

}  // namespace fossick
