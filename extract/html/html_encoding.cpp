#include "extract/html/html_encoding.hpp"

#include <array>

#include "base/strings.hpp"

namespace fossick {

std::string declared_encoding(std::string_view page) {
  constexpr size_t kSearchedBytes = 4096;
  // Browsers read these labels as the larger encodings that pages really use.
  constexpr auto kMeanings =
      std::to_array<std::pair<std::string_view, std::string_view>>({{"iso-8859-1", "windows-1252"},
                                                                    {"latin1", "windows-1252"},
                                                                    {"us-ascii", "windows-1252"},
                                                                    {"iso-8859-9", "windows-1254"},
                                                                    {"shift_jis", "cp932"},
                                                                    {"x-sjis", "cp932"},
                                                                    {"gb2312", "gb18030"},
                                                                    {"gbk", "gb18030"},
                                                                    {"euc-kr", "cp949"},
                                                                    {"ks_c_5601-1987", "cp949"},
                                                                    {"utf-16", "utf-8"}});
  const std::string start = lower_case(page.substr(0, kSearchedBytes));
  for (std::string_view rest = start; take_until(rest, '<'), !rest.empty();) {
    if (rest.starts_with("!--")) rest.remove_prefix(std::min(rest.find("-->"), rest.size()));
    const std::string_view tag = take_until(rest, '>');
    const size_t key = tag.find(tag.starts_with("?xml") ? "encoding" : "charset");
    if (key == kNotFound || !(tag.starts_with("meta") || tag.starts_with("?xml"))) continue;
    std::string_view label =
        trim_start(trim_start(tag.substr(key), "abcdefghijklmnopqrstuvwxyz"), " =\"'");
    label = label.substr(0, label.find_first_of(" \t\r\n;/\"'"));
    const auto* meaning =
        std::ranges::find(kMeanings, label, &decltype(kMeanings)::value_type::first);
    return std::string(meaning == kMeanings.end() ? label : meaning->second);
  }
  return "";
}

}  // namespace fossick
