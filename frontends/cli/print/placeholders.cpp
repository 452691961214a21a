#include "frontends/cli/print/placeholders.hpp"

#include <map>

#include "frontends/cli/print/text_width.hpp"
#include "frontends/cli/print/trailers.hpp"

namespace fossick {
namespace {

// Breaks lines between words. A `width` of 0 only indents them.
std::string wrapped(std::string_view text, size_t width, size_t first_indent, size_t indent) {
  std::string out;
  for (size_t spaces = first_indent; !text.empty(); spaces = indent) {
    std::string_view line = take_whole_line(text);
    std::string paragraph(line);
    while (width > 0 && line != "\n" && !text.empty() &&
           (is_letter(text.front()) || is_digit(text.front()))) {
      paragraph.back() = ' ';
      paragraph += line = take_whole_line(text);
    }
    for (std::string_view rest = paragraph; !rest.empty(); spaces = indent) {
      size_t size = rest.size();
      if (width > 0 && spaces + width_of(rest) > width) {
        size = rest.rfind(' ', start_within(rest, width - std::min(width, spaces)).size());
        if (size == kNotFound) size = std::min(rest.find(' '), rest.size());
      }
      append(out, std::string(width > 0 && rest == "\n" ? 0 : spaces, ' '), rest.substr(0, size),
             size < rest.size() ? "\n" : "");
      rest.remove_prefix(std::min(size + 1, rest.size()));
    }
  }
  return out;
}

class PlaceholderReader {
 public:
  PlaceholderReader(StyledText& out, ShownCommit& commit, const CommitStyle& style, Invocation& run,
                    Annotations& annotations)
      : out_(out),
        commit_(commit),
        style_(style),
        run_(run),
        annotations_(annotations),
        rest_(style.format) {}

  Status run() {
    while (!rest_.empty()) {
      const size_t mark = rest_.find('%');
      out_.text += take_until(rest_, '%');
      if (mark == kNotFound) break;
      const std::string_view after_mark = rest_;
      if (skip_prefix(rest_, "%") || !TRY(add_placeholder())) {
        out_.text += '%';
        if (!after_mark.starts_with('%')) rest_ = after_mark;
      }
    }
    wrap();
    return {};
  }

 private:
  struct Padding {
    size_t width = 0;
    Alignment alignment = Alignment::kLeft;
    std::string_view cut;
  };

  // Takes "(TEXT)" after `name`.
  std::optional<std::string_view> take_bracket(std::string_view name) {
    if (!rest_.starts_with(name) || !rest_.substr(name.size()).starts_with('(') ||
        !rest_.contains(')'))
      return std::nullopt;
    rest_.remove_prefix(name.size() + 1);
    return take_until(rest_, ')');
  }

  // Returns false if there is none.
  Result<bool> add_placeholder() {
    if (TRY(take_colour()) || TRY(take_layout())) return true;
    const char magic = !rest_.empty() && std::string_view("+- ").contains(rest_.front())
                           ? static_cast<char>(take_byte(rest_))
                           : '\0';
    const size_t start = out_.text.size();
    if (rest_.empty() || !TRY(add_value())) return false;
    if (const std::optional<Padding> padding = std::exchange(padding_, {}))
      out_.replace_end(start, padded(out_.text.substr(start), *padding));
    const bool is_empty = out_.text.size() == start;
    if (is_empty && magic == '-') out_.replace_end(trim_end(out_.text, "\n").size(), "");
    if (!is_empty && magic != '\0' && magic != '-')
      out_.replace_end(start, concat(magic == '+' ? '\n' : ' ', out_.text.substr(start)));
    return true;
  }

  static std::string padded(std::string_view text, const Padding& padding) {
    const size_t kept = padding.width - std::min<size_t>(padding.width, 2);
    if (width_of(text) <= padding.width || padding.cut.empty())
      return aligned(text, padding.width, padding.alignment);
    if (padding.cut == "trunc") return concat(start_within(text, kept), "..");
    if (padding.cut == "ltrunc") return concat("..", end_within(text, kept));
    return concat(start_within(text, kept / 2), "..", end_within(text, kept - kept / 2));
  }

  Result<bool> take_colour() {
    std::optional<std::string_view> words = take_bracket("C");
    for (const std::string_view name : {"Cred", "Cgreen", "Cblue", "Creset"}) {
      if (!words && skip_prefix(rest_, name)) words = name.substr(1);
    }
    if (!words) return false;
    is_coloured_ = *words == "auto";
    if (!skip_prefix(*words, "auto,")) skip_prefix(*words, "always,");
    out_.set_style(is_coloured_ ? "" : TRY(parse_colour(*words)));
    return true;
  }

  Result<bool> take_layout() {
    if (const std::optional<std::string_view> numbers = take_bracket("w")) {
      wrap();
      std::string_view rest = *numbers;
      for (size_t& number : wrapping_)
        number = parse_number<uint16_t>(trim(take_until(rest, ','))).value_or(0);
      return true;
    }
    if (rest_.starts_with(">>(") || rest_.starts_with(">>|("))
      return invalid("the placeholder %>> is not implemented");
    for (const std::string_view name : {"<", ">", "><", "<|", ">|", "><|"}) {
      std::optional<std::string_view> options = take_bracket(name);
      if (!options) continue;
      size_t width = parse_number<uint16_t>(trim(take_until(*options, ','))).value_or(0);
      if (width == 0) return invalid("%", name, "(…) needs a width");
      if (name.ends_with('|'))
        width -= std::min(width, width_of(out_.text.substr(out_.text.rfind('\n') + 1)));
      const Alignment other = name.starts_with("><") ? Alignment::kMiddle : Alignment::kRight;
      padding_ = {width, name.starts_with('<') ? Alignment::kLeft : other, trim(*options)};
      return true;
    }
    return false;
  }

  void wrap() {
    const auto [width, first_indent, indent] = wrapping_;
    if (width + first_indent + indent > 0)
      out_.replace_end(wrap_start_,
                       wrapped(out_.text.substr(std::min(wrap_start_, out_.text.size())), width,
                               first_indent, indent));
    wrap_start_ = out_.text.size();
  }

  bool add(std::string_view text, std::string_view colour = "") {
    if (is_coloured_ && !colour.empty())
      out_.add(text, colour);
    else
      out_.text += text;
    return true;
  }

  std::string_view id_of(std::string_view id, char letter) {
    return letter == to_upper(letter) ? id : run_.shorten(id, style_.id_length);
  }

  Result<bool> add_value() {
    if (const std::optional<std::string_view> call = take_bracket("")) return add_named(*call);
    const auto letter = static_cast<char>(take_byte(rest_));
    switch (letter) {
      case 'n':
        return add("\n");
      case 'x':
        return add_byte();
      case 'm':
        return add({&commit_.mark, 1});
      case 'H':
      case 'h':
        return add(id_of(commit_.info.commit, letter), style::kCommit);
      case 'T':
      case 't':
        return add(
            id_of(TRY(commit_.text())->headers().substr(5, commit_.info.commit.size()), letter));
      case 'P':
      case 'p':
        for (const std::string& parent : commit_.info.parents)
          append(out_.text, &parent == commit_.info.parents.data() ? "" : " ",
                 id_of(parent, letter));
        return true;
      case 'd':
        return add_refs({});
      case 'D':
        return add_refs({"", ""});
      case 's':
        return add(TRY(commit_.subject()));
      case 'f':
        return add(as_file_name(split(TRY(commit_.text())->subject() + "\n", '\n').front()));
      case 'b':
        return add(TRY(commit_.text())->body());
      case 'B':
        return add(TRY(commit_.text())->message());
      case 'e':
        return true;  // Messages are converted to UTF-8.
      case 'N':
        return style_.has_notes && add_note(TRY(annotations_.note(commit_.info.commit)));
      case 'a':
        return add_person(TRY(commit_.text())->author_line());
      case 'c':
        return add_person(TRY(commit_.text())->committer_line());
      case 'g':
        return add_reflog();
      case 'G':
      case 'S':
        return invalid("the placeholder %", letter, " is not implemented");
      default:
        return false;
    }
  }

  bool add_byte() {
    const auto byte =
        rest_.size() < 2 ? std::nullopt : parse_number<uint8_t>(rest_.substr(0, 2), 16);
    if (byte) rest_.remove_prefix(2);
    return byte && add(std::string(1, static_cast<char>(*byte)));
  }

  bool add_note(std::string_view note) {
    return add(note) && add(note.empty() || note.ends_with('\n') ? "" : "\n");
  }

  Result<bool> add_refs(DecorationStyle style) {
    style.has_full_names = style_.has_full_ref_names;
    style.has_colour = is_coloured_;
    add_decorations(out_, TRY(annotations_.decorations(commit_.id())), style);
    return true;
  }

  Result<bool> add_named(std::string_view options) {
    const std::string_view name = take_until(options, ':');
    if (name == "trailers")
      return add(TRY(format_trailers(TRY(commit_.text())->message(), options)));
    if (name == "describe" || name == "count" || name == "total")
      return invalid("the placeholder %(", name, ") is not implemented");
    if (name != "decorate") return false;
    DecorationStyle style;
    const std::map<std::string_view, std::string*> parts = {{"prefix", &style.prefix},
                                                            {"suffix", &style.suffix},
                                                            {"separator", &style.separator},
                                                            {"pointer", &style.pointer},
                                                            {"tag", &style.tag}};
    for (std::string_view value : split(options, ',')) {
      const auto part = parts.find(take_until(value, '='));
      if (part == parts.end()) return false;
      *part->second = with_literals(value);
    }
    return add_refs(std::move(style));
  }

  Result<bool> add_person(std::string_view line) {
    using Kind = DateFormat::Kind;
    constexpr std::string_view kDateLetters = "DrtiIsh";
    constexpr std::array kDateKinds = {Kind::kRfc,       Kind::kRelative, Kind::kUnix, Kind::kIso,
                                       Kind::kIsoStrict, Kind::kShort,    Kind::kHuman};
    const char letter = rest_.empty() ? ' ' : static_cast<char>(take_byte(rest_));
    Identity person = Identity::parse(line);
    if (letter == 'N' || letter == 'E' || letter == 'L') person = TRY(annotations_.mapped(person));
    if (to_lower(letter) == 'n') return add(person.name);
    if (to_lower(letter) == 'e') return add(person.email);
    if (to_lower(letter) == 'l') return add(take_until(person.email, '@'));
    if (letter == 'd') return add(style_.date.of(person.time));
    return kDateLetters.contains(letter) &&
           add(DateFormat{kDateKinds.at(kDateLetters.find(letter))}.of(person.time));
  }

  Result<bool> add_reflog() {
    if (rest_.empty() || !std::string_view("dDsnNeE").contains(rest_.front())) return false;
    const ReflogPlace* place = commit_.reflog;
    if (place != nullptr && std::string_view("nNeE").contains(rest_.front()))
      return add_person(place->entry.identity);
    const uint8_t letter = take_byte(rest_);
    if (place == nullptr) return true;
    if (letter == 's') return add(place->entry.message);
    return add(selector_of(
        *place, letter == 'd' ? TRY(annotations_.refs().shorten(place->ref)) : place->ref, style_));
  }

  StyledText& out_;
  ShownCommit& commit_;
  const CommitStyle& style_;
  Invocation& run_;
  Annotations& annotations_;
  std::string_view rest_;
  bool is_coloured_ = false;        // After %C(auto).
  std::optional<Padding> padding_;  // For the next placeholder.
  std::array<size_t, 3> wrapping_{};
  size_t wrap_start_ = 0;
};

}  // namespace

Status add_formatted(StyledText& out, ShownCommit& commit, const CommitStyle& style,
                     Invocation& run, Annotations& annotations) {
  return PlaceholderReader(out, commit, style, run, annotations).run();
}

std::string as_file_name(std::string_view subject) {
  std::string name;
  bool has_gap = false;
  for (const char c : subject) {
    const bool is_kept = is_letter(c) || is_digit(c) || c == '.' || c == '_';
    if (is_kept && has_gap && !name.empty()) name += '-';
    if (is_kept && (c != '.' || !name.ends_with('.'))) name += c;
    has_gap = !is_kept;
  }
  return std::string(trim_end(name, ".-"));
}

}  // namespace fossick
