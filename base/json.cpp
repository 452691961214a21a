#include "base/json.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "base/json_writer.hpp"

namespace fossick {
namespace {

// The parser rejects a whole text for one lone surrogate. So each is first swapped for a pair of
// characters that no text has, which then becomes a byte that no UTF-8 has.
constexpr std::string_view kEscapedStandIn = "\\u0000\\uffff";
constexpr std::string_view kStandIn{"\0\xef\xbf\xbf", 4};

std::string swap_lone_surrogates(std::string_view text) {
  constexpr size_t kEscapeSize = 6;
  // 0x36 for an escaped high surrogate, and 0x37 for a low one.
  const auto top_bits = [](std::string_view escape) -> unsigned {
    if (!skip_prefix(escape, "\\u") || escape.size() < 4) return 0;
    return parse_number<unsigned>(escape.substr(0, 4), 16).value_or(0) >> 10;
  };
  std::string out;
  for (size_t at = text.find('\\'); at != kNotFound; at = text.find('\\')) {
    const unsigned bits = top_bits(text.substr(at));
    const bool is_pair = bits == 0x36 && top_bits(text.substr(at + kEscapeSize)) == 0x37;
    if (!is_pair && (bits == 0x36 || bits == 0x37)) {
      append(out, text.substr(0, at), kEscapedStandIn);
      text.remove_prefix(at + kEscapeSize);
    } else {
      const std::string_view kept = text.substr(0, at + (is_pair ? 2 * kEscapeSize : 2));
      out += kept;
      text.remove_prefix(kept.size());
    }
  }
  return out.append(text);
}

class Builder final : public nlohmann::json_sax<nlohmann::json> {
 public:
  Result<Json> build(std::string_view text) {
    if (nlohmann::json::sax_parse(text, this)) return std::move(root_);
    if (open_.size() > Json::kMaxDepth) {
      return invalid("the JSON nests more than ", Json::kMaxDepth, " deep");
    }
    const std::string_view read = text.substr(0, std::max<size_t>(error_position_, 1) - 1);
    return invalid("it is not valid JSON in UTF-8, at line ", line_number_at(text, read.size()),
                   ", column ", read.size() - read.rfind('\n'));
  }

  bool null() override { return add({}); }
  bool boolean(bool value) override { return add(value); }
  bool number_integer(int64_t value) override { return add(value); }
  bool number_unsigned(uint64_t value) override {
    return add(std::min<uint64_t>(value, INT64_MAX));
  }
  bool number_float(double value, const std::string& /*text*/) override {
    constexpr double kExactUpTo = 1e15;
    const bool is_whole = std::abs(value) < kExactUpTo && value == std::floor(value);
    return is_whole ? add(static_cast<int64_t>(value)) : add(value);
  }
  bool string(std::string& value) override {
    for (size_t at = value.find(kStandIn); at != kNotFound; at = value.find(kStandIn, at)) {
      value[at] = '\xff';
    }
    return add(std::move(value));
  }
  bool binary(binary_t& /*value*/) override { return false; }
  bool key(std::string& name) override {
    key_ = std::move(name);
    return true;
  }
  bool start_object(size_t /*size*/) override { return open(Json::Object()); }
  bool start_array(size_t /*size*/) override { return open(Json::Array()); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }
  bool parse_error(size_t position, const std::string& /*token*/,
                   const nlohmann::detail::exception& /*error*/) override {
    error_position_ = position;
    return false;
  }

 private:
  Json& place(Json value) {
    if (open_.empty()) return root_ = std::move(value);
    if (auto* array = open_.back()->get<Json::Array>())
      return array->emplace_back(std::move(value));
    return open_.back()->get<Json::Object>()->emplace_back(key_, std::move(value)).second;
  }
  bool add(Json value) {
    place(std::move(value));
    return true;
  }
  bool open(Json container) {
    open_.push_back(&place(std::move(container)));
    return open_.size() <= Json::kMaxDepth;
  }
  bool close() {
    open_.pop_back();
    return true;
  }

  Json root_;
  std::vector<Json*> open_;
  std::string key_;
  size_t error_position_ = 0;
};

}  // namespace

Result<Json> Json::parse(std::string_view text) {
  // The parser would take a NUL for the end, and accept anything after it.
  if (text.contains('\0')) return invalid("it is not JSON in UTF-8: it holds a NUL byte");
  return Builder().build(swap_lone_surrogates(text));
}

const Json& Json::operator[](std::string_view key) const {
  static const Json absent;
  if (const auto* members = get<Object>()) {
    const auto member = std::find_if(members->rbegin(), members->rend(),
                                     [key](const auto& each) { return each.first == key; });
    if (member != members->rend()) return member->second;
  }
  return absent;
}

std::string_view Json::text() const {
  const auto* string = get<std::string>();
  return string == nullptr ? std::string_view() : *string;
}

Json& Json::add(std::string_view key, Json member) {
  if (is_null()) value_ = Object();
  std::get<Object>(value_).emplace_back(key, std::move(member));
  return *this;
}

std::string Json::dump() const { return to_json(*this); }

bool Json::operator==(const Json& other) const { return value_ == other.value_; }

}  // namespace fossick
