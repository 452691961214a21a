#include "base/c_quote.hpp"
#include "base/iso_date.hpp"
#include "base/json_writer.hpp"
#include "unit/support.hpp"

namespace fossick {
namespace {

std::string mended(std::string text) {
  replace_invalid_utf8(text);
  return text;
}

TEST(Utf8, ReplacesEachMaximalInvalidPart) {
  // The example of table 3-8 in the Unicode standard, then an overlong form and a surrogate.
  EXPECT_EQ(mended("\x61\xf1\x80\x80\xe1\x80\xc2\x62\x80\x63\x80\xbf\x64"), "a���b�c��d");
  EXPECT_EQ(mended("\xc0\xaf \xed\xa0\x80 \xf4\x90\x80\x80"), "�� ��� ����");
  EXPECT_TRUE(is_utf8("é€😀\xef\xbf\xbf"));
}

TEST(JsonString, RoundTripsAndIsMeasuredAndCutExactly) {
  Dice dice;
  const std::vector<std::string> pieces = {"a",    "plain text", "\n",     "\"",     "\\", "\x01",
                                           "\x7f", "é",          "\u009b", "\u2028", "€",  "😀"};
  for (int round = 0; round < 2000; ++round) {
    std::string text;
    for (size_t count = dice.below(300); count > 0; --count)
      text += pieces[dice.below(2 + count % 11)];
    const std::string json = to_json(text);
    ASSERT_EQ(Json::parse(json)->text(), text);
    ASSERT_EQ(json_size(text), json.size());

    const size_t bound = dice.below(json.size());
    const EscapedPrefix prefix = prefix_escaping_to(text, bound);
    const std::string_view rest = std::string_view(text).substr(prefix.text.size());
    ASSERT_TRUE(is_utf8(prefix.text));
    ASSERT_EQ(prefix.escaped_size, escaped_size(prefix.text));
    ASSERT_LE(prefix.escaped_size, bound);
    ASSERT_TRUE(rest.empty() ||
                prefix.escaped_size + escaped_size(rest.substr(0, decode_utf8(rest).size)) > bound);
  }
}

TEST(Json, MarksLoneSurrogatesAndBoundsNesting) {
  const Json json = Json::parse(R"(["\ud83d\ude00", "\ud83d", "\ude00\ud83d", "\\ud83d"])").take();
  std::vector<bool> validity;
  for (const Json& item : *json.get<Json::Array>()) validity.push_back(is_utf8(item.text()));
  EXPECT_EQ(validity, (std::vector<bool>{true, false, false, true}));
  EXPECT_EQ(Json::parse(R"({"\ud83d": 1.0, "b": [null, true, 1.5]})")->dump(),
            "{\"\xff\":1,\"b\":[null,true,1.5]}");
  for (const std::string_view bad :
       {"",       " ",     "1,2", "1],[2", "1]",    "[1",       "[1,]",    "{\"a\"}", "{\"a\":1,}",
        "{1:2}",  "01",    "1x",  "1e999", "-",     "nul",      "truer",   "\"a",     R"("\x")",
        "\"\n\"", "{} {}", "[}",  "{]",    "[1 2]", "\"\xff\"", "// c\n1", ",",       ":"}) {
    EXPECT_FALSE(Json::parse(bad).ok()) << bad;
  }
  for (const std::string_view bad : {"{\n\"a\": 1,\n\"b\": x\n}", "{\n\"a\": 1,\n\"b: 2\n}",
                                     "{\n\n\"\xff\"\n}", "{\n\"a\": 1\n\"b\": 2\n}"}) {
    EXPECT_TRUE(Json::parse(bad).error().message().contains("at line 3,")) << bad;
  }
  EXPECT_TRUE(Json::parse(std::string(64, '[') + std::string(64, ']')).ok());
  EXPECT_FALSE(Json::parse(std::string(65, '[') + std::string(65, ']')).ok());
}

TEST(CQuote, RoundTrips) {
  Dice dice;
  EXPECT_EQ(c_quote("a\tb\x1b é"), "\"a\\tb\\033 é\"");
  for (int round = 0; round < 1000; ++round) {
    const std::string path = dice.bytes(dice.below(20)) + '\\';
    ASSERT_EQ(c_unquote(c_quote(path)), path);
  }
}

TEST(IsoDate, ReadsTheUsualForms) {
  for (const char* text : {"2020-09-13T12:26:40Z", "2020-09-13 12:26:40",
                           "2020-09-13T14:26:40.5+02:00", "2020-09-13 05:26:40 -0700"}) {
    EXPECT_EQ(parse_iso_date(text).value().first, 1'600'000'000) << text;
  }
  for (const char* text :
       {"", "2020-9-13", "2021-02-29", "2020-09-13T25:00", "2020-09-13T12:26x", "13/09/2020"}) {
    EXPECT_FALSE(parse_iso_date(text).has_value()) << text;
  }
}

}  // namespace
}  // namespace fossick
