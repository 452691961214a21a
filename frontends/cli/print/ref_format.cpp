#include "frontends/cli/print/ref_format.hpp"

#include "frontends/cli/print/text_width.hpp"

namespace fossick {
namespace {

class RefFormatter {
 public:
  RefFormatter(RefFields& fields, const Ref& ref) : fields_(fields), ref_(ref) {}

  Answer<StyledText> format(std::string_view rest) {
    while (!rest.empty()) {
      const auto byte = rest.starts_with('%') && rest.size() >= 3
                            ? parse_number<uint8_t>(rest.substr(1, 2), 16)
                            : std::nullopt;
      if (skip_prefix(rest, "%(")) {
        if (!rest.contains(')')) return wrong_usage("a %( of the format lacks its )");
        TRY(add_field(take_until(rest, ')')));
      } else if (byte) {
        out_.text += static_cast<char>(*byte);
        rest.remove_prefix(3);
      } else {
        rest.remove_prefix(rest.starts_with("%%") ? 1 : 0);
        out_.text += static_cast<char>(take_byte(rest));
      }
    }
    if (!blocks_.empty()) return wrong_usage("the format lacks an %(end)");
    return std::move(out_);
  }

 private:
  // An %(if) or an %(align) that has not ended.
  struct Block {
    std::string_view options;
    size_t start = 0;
    bool is_choice = false;
    std::optional<bool> keeps;  // What is being added, once the condition is known.
  };

  Answer<> add_field(std::string_view field) {
    std::string_view options = field;
    const std::string_view name = take_until(options, ':');
    const bool is_skipped = std::ranges::contains(blocks_, std::optional(false), &Block::keeps);
    if (name == "if" || name == "align") {
      blocks_.push_back({options, out_.text.size(), name == "if"});
    } else if (name == "then" || name == "else" || name == "end") {
      if (blocks_.empty() || (name != "end" && !blocks_.back().is_choice))
        return wrong_usage("%(", name, ") has no %(if)");
      TRY(end_part(name));
    } else if (name == "color") {
      if (const std::string style = TRY(as_usage(parse_colour(options))); !is_skipped)
        out_.set_style(style);
    } else if (!is_skipped) {
      out_.text += TRY(fields_.value_of(ref_, field)).text;
    }
    return {};
  }

  Answer<> end_part(std::string_view name) {
    Block& block = blocks_.back();
    const std::string part = out_.text.substr(block.start);
    if (name == "then" || block.keeps == false) out_.replace_end(block.start, "");
    if (name == "then") {
      const std::string_view test = take_until(block.options, '=');
      block.keeps =
          test.empty() ? !trim(part).empty() : (part == block.options) == (test == "equals");
    } else if (name == "else") {
      block = {block.options, out_.text.size(), true, block.keeps == false};
    } else {
      if (!block.is_choice) out_.replace_end(block.start, TRY(align(part, block.options)));
      blocks_.pop_back();
    }
    return {};
  }

  static Answer<std::string> align(std::string_view text, std::string_view options) {
    std::optional<uint16_t> width;
    for (const std::string_view option : split(options, ',')) {
      if (const auto number = parse_number<uint16_t>(option.substr(option.find('=') + 1)))
        width = number;
    }
    if (!width) return wrong_usage("%(align) needs a width");
    return aligned(text, *width,
                   options.contains("right")
                       ? Alignment::kRight
                       : (options.contains("middle") ? Alignment::kMiddle : Alignment::kLeft));
  }

  RefFields& fields_;
  const Ref& ref_;
  StyledText out_;
  std::vector<Block> blocks_;
};

}  // namespace

Answer<StyledText> format_ref(RefFields& fields, const Ref& ref, std::string_view format) {
  return RefFormatter(fields, ref).format(format);
}

}  // namespace fossick
