#include <libfyaml.h>

#include <map>

#include "base/scope_exit.hpp"
#include "extract/data/values.hpp"
#include "extract/extractors.hpp"

namespace fossick {
namespace {

std::string_view text_of(fy_token* token) {
  size_t size = 0;
  const char* text = token == nullptr ? nullptr : fy_token_get_text(token, &size);
  return text == nullptr ? "" : std::string_view(text, size);
}

constexpr std::string_view kYamlTagPrefix = "tag:yaml.org,2002:";

// A tag such as !Ref or !!python/name:a.b is part of what a value says. YAML's own types are not.
std::string shown_tag(fy_token* token) {
  std::string_view tag = text_of(token);
  if (!skip_prefix(tag, kYamlTagPrefix)) return std::string(tag == "!" ? "" : tag);
  return std::ranges::contains(
             split("str int float bool null seq map set omap pairs binary timestamp merge value",
                   ' '),
             tag)
             ? ""
             : concat("!!", tag);
}

// An alias repeats the spans of its anchor, so the limits on spans also stop a bomb of aliases.
class YamlReader {
 public:
  YamlReader(std::string_view text, TextBuilder& out)
      : text_(text), out_(out), comments_(text, '#') {}

  Status take(fy_event& event) {
    event_ = &event;
    switch (event.type) {
      case FYET_DOCUMENT_START:
        ++document_;
        anchors_.clear();
        return {};
      case FYET_SCALAR:
        return take_scalar(event.scalar);
      case FYET_ALIAS:
        return take_alias(text_of(event.alias.anchor));
      case FYET_SEQUENCE_START:
        return open(event.sequence_start.anchor, event.sequence_start.tag, true);
      case FYET_MAPPING_START:
        return open(event.mapping_start.anchor, event.mapping_start.tag, false);
      case FYET_SEQUENCE_END:
      case FYET_MAPPING_END:
        return close();
      default:
        if (event.type == FYET_STREAM_END && comments_.found_comments())
          out_.note(limitation::kComments);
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
    bool is_key;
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

  Status take_scalar(const fy_event_scalar_data& scalar) {
    std::string text(text_of(scalar.value));
    comments_.explain(text);
    if (scalar.tag != nullptr) {
      if (const std::string tag = shown_tag(scalar.tag); !tag.empty())
        text = trim_end(concat(tag, ' ', text), " ");
    }
    if (text.empty() && fy_token_scalar_style(scalar.value) == FYSS_PLAIN &&
        text_of(scalar.tag) != "!" && !text_of(scalar.tag).ends_with(":str"))
      text = "null";
    if (scalar.anchor != nullptr) anchors_[std::string(text_of(scalar.anchor))] = {text};
    return place_scalar(text);
  }

  Status take_alias(std::string_view name) {
    const auto found = anchors_.find(name);
    if (found == anchors_.end()) {
      return invalid("the alias on line ", line(), " names no node that has ended before it");
    }
    const Anchor& anchor = found->second;
    if (anchor.scalar) return place_scalar(*anchor.scalar);
    const bool is_key = begin_node();
    if (is_key) begin_complex_key();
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
    if (is_key) end_complex_key();
    return {};
  }

  Status open(fy_token* anchor, fy_token* tag, bool is_list) {
    const bool is_key = begin_node();
    if (is_key) {
      const size_t start = start_mark().input_pos;
      if (start > 0 && text_.substr(start - 1).starts_with("{{")) {
        return invalid("the key on line ", line(),
                       " is a map, as in a template; bind the file as a text source");
      }
      begin_complex_key();
    }
    open_.push_back({std::string(text_of(anchor)), span_count(), is_list, is_key});
    if (tag != nullptr) TRY(add(pointer_.text(), shown_tag(tag)));
    return pointer_.open(is_list);
  }

  Status close() {
    const std::string_view empty = pointer_.close();
    TRY(add(pointer_.text(), empty));
    if (const Collection& ended = open_.back(); !ended.anchor.empty()) {
      anchors_[ended.anchor] = {{}, ended.first_span, span_count(), pointer_.text().size()};
    }
    if (open_.back().is_key) end_complex_key();
    open_.pop_back();
    return {};
  }

  // No pointer can name a key that is a list or a map. So its entry is numbered, as in /?1/key/0
  // and
  // /?1/value.
  void begin_complex_key() {
    pointer_.key(concat('?', ++complex_keys_));
    pointer_.extend("/key");
  }
  void end_complex_key() { pointer_.replace_last_segment("value"); }

  fy_mark start_mark() const {
    const fy_mark* mark = fy_event_start_mark(event_);
    return mark == nullptr ? fy_mark() : *mark;
  }
  int line() const { return start_mark().line + 1; }

  std::string_view text_;
  TextBuilder& out_;
  CommentTally comments_;
  Pointer pointer_;
  std::vector<Collection> open_;
  std::map<std::string, Anchor, std::less<>> anchors_;
  uint32_t document_ = 0;
  size_t complex_keys_ = 0;
  fy_event* event_ = nullptr;
};

}  // namespace

Status extract_yaml(std::string_view text, TextBuilder& out) {
  if (text.empty()) return {};
  fy_diag_cfg quiet{};
  fy_diag_cfg_default(&quiet);
  quiet.fp = nullptr;
  const std::unique_ptr<fy_diag, void (*)(fy_diag*)> errors(fy_diag_create(&quiet),
                                                            fy_diag_destroy);
  if (!errors) throw std::bad_alloc();
  fy_diag_set_collect_errors(errors.get(), true);
  const fy_parse_cfg settings{.flags = static_cast<fy_parse_cfg_flags>(
                                  FYPCF_QUIET | FYPCF_JSON_NONE | FYPCF_SLOPPY_FLOW_INDENTATION),
                              .diag = errors.get()};
  const std::unique_ptr<fy_parser, void (*)(fy_parser*)> parser(fy_parser_create(&settings),
                                                                fy_parser_destroy);
  if (!parser || fy_parser_set_string(parser.get(), text.data(), text.size()) != 0)
    throw std::bad_alloc();

  YamlReader reader(text, out);
  while (fy_event* event = fy_parser_parse(parser.get())) {
    const ScopeExit free_event([&] { fy_parser_event_free(parser.get(), event); });
    TRY(reader.take(*event));
    if (event->type == FYET_STREAM_END) return {};
  }
  // The parser's message may quote the file, so only its place is given.
  void* position = nullptr;
  const fy_diag_error* error = fy_diag_errors_iterate(errors.get(), &position);
  if (error == nullptr) return invalid("it is not YAML");
  return invalid("line ", error->line + 1, " is not YAML, at column ", error->column + 1);
}

}  // namespace fossick
