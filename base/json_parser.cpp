// Json::parse, on simdjson.
#include <simdjson.h>

#include <cmath>

#include "base/encoding.hpp"
#include "base/json.hpp"
#include "base/utf8.hpp"

namespace fossick {
namespace {

namespace ondemand = simdjson::ondemand;

// Turns simdjson's stream of values into a Json. Each function returns false at the first fault.
class JsonBuilder {
 public:
  bool is_too_deep() const { return depth_ > Json::kMaxDepth; }

  // NOLINTBEGIN(misc-no-recursion): it stops at Json::kMaxDepth.
  bool read(simdjson::simdjson_result<ondemand::value> value, Json& out) {
    auto type = ondemand::json_type::null;
    if (value.type().get(type) != simdjson::SUCCESS) return false;
    if (type != ondemand::json_type::array && type != ondemand::json_type::object) {
      return read_scalar(value.value_unsafe(), type, out);
    }
    if (++depth_ > Json::kMaxDepth) return false;
    if (type == ondemand::json_type::array) {
      Json::Array items;
      for (auto item : value.get_array()) {
        if (!read(item, items.emplace_back())) return false;
      }
      out = std::move(items);
    } else {
      Json::Object members;
      for (auto member : value.get_object()) {
        if (member.error() != simdjson::SUCCESS) return false;
        const char* token = member.key().value_unsafe().raw() - 1;
        std::optional<std::string> key = text_of(member.unescaped_key(), token);
        if (!key || !read(member.value(), members.emplace_back(std::move(*key), Json()).second))
          return false;
      }
      out = std::move(members);
    }
    --depth_;
    return true;
  }
  // NOLINTEND(misc-no-recursion)

 private:
  // simdjson refuses a string with a lone surrogate. Such a string becomes "\xff", which is invalid
  // UTF-8, so that the caller can name the bad member. `token` is the opening quote.
  static std::optional<std::string> text_of(simdjson::simdjson_result<std::string_view> decoded,
                                            const char* token) {
    if (decoded.error() == simdjson::SUCCESS) return std::string(decoded.value_unsafe());
    for (const char* at = token + 1; *at != '"'; at += *at == '\\' ? 2 : 1) {
      if (at[0] == '\\' && at[1] == 'u' && to_lower(at[2]) == 'd') return "\xff";
    }
    return std::nullopt;
  }

  static bool read_scalar(ondemand::value& value, ondemand::json_type type, Json& out) {
    constexpr double kExactUpTo = 1e15;
    const std::string_view token = trim_end(value.raw_json_token());
    if (type == ondemand::json_type::string) {
      std::optional<std::string> text = text_of(value.get_string(), &token.front());
      if (text) out = std::move(*text);
      return text.has_value();
    }
    if (type != ondemand::json_type::number) {
      if (token != "null") out = token == "true";
      return token == "null" || token == "true" || token == "false";
    }
    double number = 0;
    if (value.get_double().get(number) != simdjson::SUCCESS) return false;
    if (const std::optional<int64_t> whole = parse_number<int64_t>(token)) {
      out = *whole;
    } else if (parse_number<uint64_t>(token)) {
      out = INT64_MAX;
    } else {
      const bool is_whole = std::abs(number) < kExactUpTo && number == std::floor(number);
      out = is_whole ? Json(static_cast<int64_t>(number)) : Json(number);
    }
    return true;
  }

  size_t depth_ = 0;
};

Error invalid_at(std::string_view text, size_t offset) {
  const std::string_view read = text.substr(0, offset);
  return invalid("it is not valid JSON in UTF-8, at line ", line_number_at(text, read.size()),
                 ", column ", read.size() - read.rfind('\n'));
}

// simdjson's first pass reports a bad string or byte without its position. No string spans lines,
// so the first line that fails on its own holds the fault.
size_t offset_of_bad_string(ondemand::parser& parser, std::string_view text) {
  if (!is_utf8(text)) return utf8_valid_size(text);
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view line = take_line(rest);
    const simdjson::padded_string padded(concat('[', line, ']'));
    if (parser.iterate(padded).error() != simdjson::SUCCESS)
      return static_cast<size_t>(line.end() - text.begin());
  }
  return text.size();
}

}  // namespace

Result<Json> Json::parse(std::string_view text) {
  if (text.contains('\0')) return invalid("it is not JSON in UTF-8: it holds a NUL byte");
  skip_prefix(text, kUtf8Mark);
  // Wrap the text in a list, so that a top-level number or string needs no special case.
  std::string list = concat('[', text, ']');
  list.reserve(list.size() + simdjson::SIMDJSON_PADDING);
  ondemand::parser parser;
  ondemand::document document;
  if (const auto error = parser.iterate(list, list.capacity()).get(document);
      error != simdjson::SUCCESS) {
    if (error == simdjson::MEMALLOC) throw std::bad_alloc();
    return invalid_at(text, offset_of_bad_string(parser, text));
  }

  Json value;
  JsonBuilder builder;
  size_t count = 0;
  bool is_good = true;
  for (auto item : document.get_array()) {
    is_good = ++count == 1 && builder.read(item, value);
    if (!is_good) break;
  }
  if (builder.is_too_deep()) return invalid("the JSON nests more than ", kMaxDepth, " deep");
  const auto place = document.current_location();
  const bool is_at_end = place.error() != simdjson::SUCCESS;
  if (is_good && count == 1 && is_at_end) return value;
  return invalid_at(text, is_at_end ? text.size()
                                    : static_cast<size_t>(std::max<ptrdiff_t>(
                                          place.value_unsafe() - list.data() - 1, 0)));
}

}  // namespace fossick
