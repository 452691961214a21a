#include "extract/word/word_part.hpp"

#include "base/utf8.hpp"
#include "extract/list_number.hpp"
#include "extract/word/word_math.hpp"

namespace fossick {
namespace {

// They show nothing.
bool is_invisible(std::string_view name) {
  return name.ends_with("Pr") || name.ends_with("Start") || name.ends_with("End") ||
         name == "proofErr" || name == "lastRenderedPageBreak" || name == "softHyphen" ||
         name == "delInstrText" || name == "tblGrid" || name == "tblPrEx" || name == "separator" ||
         name == "continuationSeparator";
}

// They show what they hold, and nothing else.
bool is_wrapper(std::string_view name) {
  return name == "hyperlink" || name == "ins" || name == "moveTo" || name == "smartTag" ||
         name == "customXml" || name == "sdtContent" || name == "dir" || name == "body";
}

// Word shows the first choice whose features it has. Its choices of drawings hold their text boxes.
XmlElement chosen_alternative(XmlElement alternatives) {
  const XmlElement choice = alternatives["Choice"];
  return choice.attribute("Requires").value_or("").starts_with("wp") || !alternatives["Fallback"]
             ? choice
             : alternatives["Fallback"];
}

// NOLINTBEGIN(misc-no-recursion): elements nest no deeper than kMaxNesting.

// Finds the rows of a table or the cells of a row, also within controls and tracked changes.
void find_wrapped(XmlElement parent, std::string_view name, std::vector<XmlElement>& found) {
  for (const XmlElement child : parent) {
    if (child.name() == name) found.push_back(child);
    if (child.name() == "sdt" || is_wrapper(child.name())) find_wrapped(child, name, found);
  }
}

uint32_t columns_of(XmlElement count, int32_t usual) {
  return static_cast<uint32_t>(std::clamp(number_of(count).value_or(usual), usual, 1024));
}

// True for the fields that never show anything, such as an index's entry.
bool only_marks_a_place(std::string_view instruction) {
  instruction = trim_start(instruction);
  const std::string keyword = lower_case(take_until(instruction, ' '));
  return keyword == "xe" || keyword == "tc" || keyword == "ta" || keyword == "set";
}

// What a legacy check box or drop-down list shows.
std::optional<std::string_view> form_value(XmlElement form) {
  if (const XmlElement box = form["checkBox"])
    return is_on(box["checked"] ? box["checked"] : box["default"]) ? kTickedBox : kEmptyBox;
  const XmlElement list = form["ddList"];
  int32_t skipped = number_of(list["result"] ? list["result"] : list["default"]).value_or(0);
  for (const XmlElement entry : list) {
    if (entry.name() == "listEntry" && skipped-- == 0) return value_of(entry);
  }
  return std::nullopt;
}

}  // namespace

Status WordPart::add(XmlElement story, bool is_shown, std::string_view note_mark) {
  note_mark_ = note_mark;
  TRY(add_children(story, {.is_hidden = !is_shown, .is_shaded = document_.has_background}));
  if (open_instructions_ > 0) out_.note(limitation::kUnreadable);
  fields_.clear();
  open_instructions_ = 0;
  return {};
}

Status WordPart::add_children(XmlElement parent, const Context& context) {
  for (const XmlElement child : parent) TRY(add_element(child, context));
  return {};
}

Status WordPart::add_element(XmlElement element, const Context& context) {
  const std::string_view name = element.name();
  if (name == "r") return add_run(element, context);
  if (name == "p") return add_paragraph(element, context);
  if (name == "sectPr") document_.sections.push_back(element);
  if (is_invisible(name) || name == "background") return {};
  if (is_wrapper(name) || (name == "fldSimple" && element.begin() != element.end()))
    return add_children(element, context);
  if (name == "tbl") return add_table(element, context);
  if (name == "AlternateContent") return add_children(chosen_alternative(element), context);
  if (name == "altChunk") return invalid("it embeds another document, which cannot be read");
  if (name == "sdt" && !is_on(element["sdtPr"]["showingPlcHdr"]))
    return add_children(element, context);
  if (name == "sdt") {
    leave_out(limitation::kContentControls, context);
  } else if (name == "del" || name == "moveFrom") {
    out_.note(limitation::kHidden);
  } else if (name == "oMath" || name == "oMathPara") {
    const std::optional<std::string> equation = equation_text(element);
    context.part();
    equation ? add_text(*equation, context) : leave_out(limitation::kNonText, context);
    context.part();
  } else {
    leave_out(limitation::kNonText, context);
    TRY(add_children(element, context));
    leave_out(limitation::kNonText, context);
  }
  return {};
}

Status WordPart::add_table(XmlElement table, Context context) {
  const WordStyles::Style& style =
      document_.styles.find("table", value_of(table["tblPr"]["tblStyle"]));
  context.table_format = style.run;
  context.is_shaded |= style.is_shaded || is_shading(table["tblPr"]["shd"]);
  std::vector<XmlElement> rows;
  find_wrapped(table, "tr", rows);
  CellPosition position;
  for (const XmlElement row : rows) {
    const XmlElement properties = row["trPr"];
    Context in_row = context;
    in_row.is_hidden |= properties["del"] || is_on(properties["hidden"]);
    position = {position.row + (in_row.is_hidden ? 0 : 1),
                1 + columns_of(properties["gridBefore"], 0)};
    std::vector<XmlElement> cells;
    find_wrapped(row, "tc", cells);
    for (const XmlElement cell : cells) {
      TRY(add_cell(cell, position, in_row));
      position.column += columns_of(cell["tcPr"]["gridSpan"], 1);
    }
  }
  return {};
}

Status WordPart::add_cell(XmlElement cell, CellPosition position, Context context) {
  const XmlElement properties = cell["tcPr"];
  const auto is_merged_away = [&](std::string_view name) {
    return properties[name] && value_of(properties[name]) != "restart";
  };
  MarkedText text;
  context.text = &text;
  context.is_in_cell = true;
  context.is_hidden |=
      properties["cellDel"] || is_merged_away("vMerge") || is_merged_away("hMerge");
  context.is_shaded |= is_shading(properties["shd"]);
  const Place place{.kind = PlaceKind::kTableCell, .number = ++cells_, .cell = position};
  TRY(add_children(cell, context));
  return out_.add(place, name_, trim(text.take()));
}

Status WordPart::add_paragraph(XmlElement paragraph, Context context) {
  const XmlElement properties = paragraph["pPr"];
  if (properties["sectPr"]) document_.sections.push_back(properties["sectPr"]);
  const WordStyles::Style& style =
      document_.styles.find("paragraph", value_of(properties["pStyle"]));
  context.format = document_.styles.defaults();
  context.format.add_style(context.table_format);
  context.format.add_style(style.run);
  context.is_shaded |= properties["shd"] ? is_shading(properties["shd"]) : style.is_shaded;

  MarkedText own;
  const bool is_in_cell = std::exchange(context.is_in_cell, false);
  if (!is_in_cell) context.text = &own;
  const Place place{PlaceKind::kParagraph, is_in_cell ? 0 : ++paragraphs_};
  add_label(properties, style, context);
  TRY(add_children(paragraph, context));
  if (!is_in_cell) return out_.add(place, name_, trim(own.take()));
  context.text->end_line();
  return {};
}

// The label has the format of the paragraph's mark. A hidden or deleted mark is not counted.
void WordPart::add_label(XmlElement properties, const WordStyles::Style& style,
                         const Context& context) {
  const XmlElement list = properties["numPr"];
  const std::string_view id = value_of(list["numId"] ? list["numId"] : style.list_id);
  if (id.empty() || id == "0") return;
  RunFormat mark = context.format;
  mark.apply(properties["rPr"]);
  if (context.is_hidden || mark.is_hidden == true || properties["rPr"]["del"] ||
      properties["rPr"]["moveFrom"])
    return;
  const auto label = document_.lists.next_label(
      id, number_of(list["ilvl"] ? list["ilvl"] : style.list_level), style.id);
  if (!label) out_.note(limitation::kUnreadable);
  if (label && !label->empty()) context.text->add(*label + ' ', mark.marks());
}

Status WordPart::add_run(XmlElement run, Context context) {
  const XmlElement properties = run["rPr"];
  RunFormat& format = context.format;
  format.add_style(document_.styles.find("character", value_of(properties["rStyle"])).run);
  format.apply(properties);
  const bool is_white_on_white =
      format.is_white == true && !context.is_shaded && format.is_shaded != true;
  context.is_hidden |= format.is_hidden == true || format.is_too_faint == true || is_white_on_white;
  if (format.has_unknown_property) context.part();
  for (const XmlElement child : run) TRY(add_run_content(child, context));
  if (format.has_unknown_property) context.part();
  return {};
}

Status WordPart::add_run_content(XmlElement element, const Context& context) {
  const std::string_view name = element.name();
  if (name == "t") {
    add_text(element.text(), context);
  } else if (is_invisible(name)) {
    return {};
  } else if (name == "tab" || name == "ptab") {
    add_text("\t", context);
  } else if (name == "br" || name == "cr") {
    add_text("\n", context);
  } else if (name == "instrText") {
    if (!fields_.empty()) fields_.back().instruction += element.text();
  } else if (name == "fldChar") {
    add_field_character(element, context);
  } else if (name == "noBreakHyphen" || name == "sym" || name == "symEx") {
    Context in_font = context;
    in_font.format.font = symbol_font_named(element.attribute("font").value_or(""));
    std::string character;
    append_utf8(
        character,
        parse_number<uint32_t>(element.attribute("char").value_or("2d"), 16).value_or(UINT32_MAX));
    add_text(character, in_font);
  } else if (name.starts_with("footnoteRef") || name.starts_with("endnoteRef")) {
    add_note_mark(element, context);
  } else if (name == "commentReference" || name == "delText") {
    out_.note(name == "delText" ? limitation::kHidden : limitation::kComments);
  } else if (name == "ruby") {
    TRY(add_children(element["rubyBase"], context));
    add_text("(", context);
    TRY(add_children(element["rt"], context));
    add_text(")", context);
  } else if (name == "AlternateContent") {
    for (const XmlElement child : chosen_alternative(element)) TRY(add_run_content(child, context));
  } else {
    leave_out(limitation::kNonText, context);
    return add_text_boxes(element, {.is_hidden = context.is_hidden, .is_shaded = true});
  }
  return {};
}

Status WordPart::add_text_boxes(XmlElement drawing, Context context) {
  if (drawing.name() == "txbxContent") return add_children(drawing, context);
  context.is_hidden |= is_true(drawing["docPr"].attribute("hidden").value_or("0")) ||
                       drawing.attribute("style").value_or("").contains("visibility:hidden");
  if (drawing.name() == "AlternateContent") drawing = chosen_alternative(drawing);
  for (const XmlElement child : drawing) TRY(add_text_boxes(child, context));
  return {};
}

// NOLINTEND(misc-no-recursion)

void WordPart::add_field_character(XmlElement character, const Context& context) {
  const std::string_view type = character.attribute("fldCharType").value_or("");
  if (type == "begin") {
    fields_.push_back({character["ffData"]});
    ++open_instructions_;
  }
  if (type == "begin" || fields_.empty()) return;
  const bool had_result = std::exchange(fields_.back().is_in_result, true);
  if (!had_result) --open_instructions_;
  if (type != "end") return;
  if (const std::optional<std::string_view> value = form_value(fields_.back().form)) {
    context.part();
    add_text(*value, context);
    context.part();
  } else if (!had_result && !only_marks_a_place(fields_.back().instruction)) {
    leave_out(limitation::kNonText, context);
  }
  fields_.pop_back();
}

// A mark reads as in Markdown: [^1] for a footnote, and [^i] for an endnote.
void WordPart::add_note_mark(XmlElement reference, const Context& context) {
  Context plain = context;
  plain.format.script = plain.format.shift = 0;
  plain.format.font = SymbolFont::kNone;
  if (reference.name().ends_with("Ref")) {
    add_text(note_mark_, plain);
    context.part();
    return;
  }
  if (context.is_hidden) return;
  const bool is_footnote = reference.name().starts_with("foot");
  auto& marks = is_footnote ? document_.footnote_marks : document_.endnote_marks;
  const std::string number = list_number(
      std::ssize(marks) + 1, is_footnote ? NumberStyle::kDecimal : NumberStyle::kLowerRoman,
      LettersAfterZ::kRepeat);
  add_text(marks.try_emplace(reference.attribute("id").value_or(""), concat("[^", number, ']'))
               .first->second,
           plain);
}

void WordPart::add_text(std::string_view text, const Context& context) {
  if (open_instructions_ > 0) return;
  if (context.is_hidden || context.text == nullptr) {
    if (!trim(text).empty())
      out_.note(context.is_hidden ? limitation::kHidden : limitation::kUnreadable);
    // Text that is only too faint to see still takes up room.
    if (context.format.is_hidden != true) context.part();
  } else if (!add_in_font(*context.text, text, context.format.font.value_or(SymbolFont::kNone),
                          context.format.marks())) {
    out_.note(limitation::kNonText);
  }
}

void WordPart::leave_out(std::string_view limitation, const Context& context) {
  out_.note(limitation);
  context.part();
}

}  // namespace fossick
