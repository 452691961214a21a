#include <yaml.h>

#include <map>

#include "base/scope_exit.hpp"
#include "extract/data/values.hpp"
#include "extract/extractors.hpp"

namespace fossick {
namespace {

std::string_view yaml_text(const yaml_char_t* text) {
  return text == nullptr ? "" : reinterpret_cast<const char*>(text);
}

// A tag of the document's own, such as !Ref, is part of what a value says.
std::string_view local_tag(const yaml_char_t* tag) {
  return yaml_text(tag).starts_with('!') ? yaml_text(tag) : "";
}

// An alias repeats the spans of its anchor, so the limits on spans also stop a bomb of aliases.
class YamlReader {
 public:
  YamlReader(std::string_view text, TextBuilder& out) : out_(out), comments_(text, '#') {}

  Status take(const yaml_event_t& event) {
    line_ = event.start_mark.line + 1;
    switch (event.type) {
      case YAML_DOCUMENT_START_EVENT:
        ++document_;
        anchors_.clear();
        return {};
      case YAML_SCALAR_EVENT:
        return take_scalar(event);
      case YAML_ALIAS_EVENT:
        return take_alias(yaml_text(event.data.alias.anchor));
      case YAML_SEQUENCE_START_EVENT:
        return open(event.data.sequence_start.anchor, event.data.sequence_start.tag, true);
      case YAML_MAPPING_START_EVENT:
        return open(event.data.mapping_start.anchor, event.data.mapping_start.tag, false);
      case YAML_SEQUENCE_END_EVENT:
      case YAML_MAPPING_END_EVENT:
        return close();
      default:
        if (event.type == YAML_STREAM_END_EVENT && comments_.found_comments()) {
          out_.note(limitation::kComments);
        }
        return {};
    }
  }

 private:
  struct Anchor {
    std::optional<std::string> scalar;
    size_t first_span = 0;
    size_t end_span = 0;
    size_t pointer_size = 0;
  };
  struct Collection {
    std::string anchor;
    size_t first_span;
    bool is_list;
    bool awaits_value = false;
  };

  size_t span_count() const { return out_.extracted().spans.size(); }

  // Returns true if the node that begins here is a key.
  bool begin_node() {
    pointer_.begin_value();
    if (open_.empty() || open_.back().is_list) return false;
    return open_.back().awaits_value = !open_.back().awaits_value;
  }

  Status add(std::string_view pointer, std::string_view text) {
    return out_.add({PlaceKind::kValue, document_}, pointer, text);
  }

  Status place_scalar(std::string_view text) {
    if (!begin_node()) return add(pointer_.text(), scalar_text(text));
    pointer_.key(text);
    return {};
  }

  Status take_scalar(const yaml_event_t& event) {
    const auto& scalar = event.data.scalar;
    std::string text(reinterpret_cast<const char*>(scalar.value), scalar.length);
    comments_.explain(text);
    if (const std::string_view tag = local_tag(scalar.tag); !tag.empty()) {
      text = trim_end(concat(tag, ' ', text), " ");
    }
    if (text.empty() && scalar.style == YAML_PLAIN_SCALAR_STYLE) text = "null";
    if (scalar.anchor != nullptr) anchors_[std::string(yaml_text(scalar.anchor))] = {text};
    return place_scalar(text);
  }

  Status take_alias(std::string_view name) {
    const auto found = anchors_.find(name);
    if (found == anchors_.end()) {
      return invalid("the alias on line ", line_, " names no node that has ended before it");
    }
    const Anchor& anchor = found->second;
    if (anchor.scalar) return place_scalar(*anchor.scalar);
    if (begin_node()) return complex_key();
    const ExtractedText& extracted = out_.extracted();
    for (size_t i = anchor.first_span; i < anchor.end_span;) {
      const std::string_view inner = extracted.name_of(extracted.spans[i]);
      const std::string pointer = concat(pointer_.text(), inner.substr(anchor.pointer_size));
      std::string value;
      do {
        value += extracted.text_of(extracted.spans[i++]);
      } while (i < anchor.end_span && extracted.spans[i].continues);
      TRY(add(pointer, value));
    }
    return {};
  }

  Status open(const yaml_char_t* anchor, const yaml_char_t* tag, bool is_list) {
    if (begin_node()) return complex_key();
    open_.push_back({std::string(yaml_text(anchor)), span_count(), is_list});
    TRY(add(pointer_.text(), local_tag(tag)));
    return pointer_.open(is_list);
  }

  Status close() {
    const std::string_view empty = pointer_.close();
    TRY(add(pointer_.text(), empty));
    if (const Collection& ended = open_.back(); !ended.anchor.empty()) {
      anchors_[ended.anchor] = {{}, ended.first_span, span_count(), pointer_.text().size()};
    }
    open_.pop_back();
    return {};
  }

  Error complex_key() const {
    return invalid("the key on line ", line_,
                   " is a list or a map, as in a template, and no pointer can name it");
  }

  TextBuilder& out_;
  CommentTally comments_;
  Pointer pointer_;
  std::vector<Collection> open_;
  std::map<std::string, Anchor, std::less<>> anchors_;
  uint32_t document_ = 0;
  size_t line_ = 0;
};

}  // namespace

Status extract_yaml(std::string_view text, TextBuilder& out) {
  if (text.empty()) return {};
  yaml_parser_t parser;
  if (yaml_parser_initialize(&parser) == 0) throw std::bad_alloc();
  const ScopeExit free_parser([&parser] { yaml_parser_delete(&parser); });
  yaml_parser_set_input_string(&parser, reinterpret_cast<const yaml_char_t*>(text.data()),
                               text.size());
  YamlReader reader(text, out);
  for (yaml_event_t event; yaml_parser_parse(&parser, &event) != 0;) {
    const ScopeExit free_event([&event] { yaml_event_delete(&event); });
    TRY(reader.take(event));
    if (event.type == YAML_STREAM_END_EVENT) return {};
  }
  if (parser.error == YAML_MEMORY_ERROR) throw std::bad_alloc();
  return invalid("line ", parser.problem_mark.line + 1, " is not YAML: ", parser.problem);
}

}  // namespace fossick
