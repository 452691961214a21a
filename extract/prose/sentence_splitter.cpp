#include "extract/prose/sentence_splitter.hpp"

#include <array>
#include <utility>

#include "base/strings.hpp"
#include "base/utf8.hpp"

namespace fossick {
namespace {

bool ends_sentence(std::string_view word) {
  constexpr std::array<std::string_view, 8> kAbbreviations = {"e.g.", "i.e.", "cf.", "vs.",
                                                              "mr.",  "mrs.", "dr.", "no."};
  if (std::ranges::count(kAbbreviations, lower_case(trim_start(word, "(["))) > 0) return false;
  word = trim_end(word, "\"')]");
  return word.ends_with('.') || word.ends_with('!') || word.ends_with('?');
}

bool is_wide_punctuation(char32_t code) {
  return (code >= 0x3000 && code <= 0x303f) || (code >= 0xff01 && code <= 0xff0f) ||
         (code >= 0xff1a && code <= 0xff20) || (code >= 0xff5b && code <= 0xff65);
}

// True of Chinese and Japanese, which put no spaces between words.
bool is_unspaced(char32_t code) {
  return (code >= 0x3000 && code <= 0x30ff) || (code >= 0x3400 && code <= 0x9fff) ||
         (code >= 0xf900 && code <= 0xfaff) || (code >= 0xff01 && code <= 0xff9f) ||
         (code >= 0x20000 && code <= 0x323af);
}

}  // namespace

void SentenceSplitter::add_text(std::string_view text, size_t line, bool is_code) {
  while (!text.empty()) {
    const Utf8Character decoded = decode_utf8(text);
    const std::string_view character = text.substr(0, decoded.size);
    text.remove_prefix(character.size());
    if (character == "|" && !is_code) {
      end_block();
    } else if (is_space(character.front()) || character == "\u00a0") {
      end_word();
      line += character == "\n" ? 1 : 0;
    } else if (is_unspaced(decoded.code)) {
      add_unspaced(character, line, is_code);
    } else {
      if (word_.empty()) word_line_ = line;
      word_ += character;
      ends_in_code_ = is_code;
    }
  }
}

void SentenceSplitter::add_unspaced(std::string_view character, size_t line, bool is_code) {
  end_word();
  if (!is_code && std::string_view("。！？｡").contains(character)) {
    end_sentence();
    return;
  }
  const bool is_letter = !is_wide_punctuation(decode_utf8(character).code);
  // A bracket after a stop closes the sentence before.
  if (current_.normalised.empty() && !is_letter) return;
  if (current_.normalised.empty()) current_.line = static_cast<uint32_t>(line);
  current_.normalised += character;
  if (is_letter && unspaced_count_++ % 2 == 0) ++current_.words;
  needs_space_ = false;
}

void SentenceSplitter::end_block() {
  end_word();
  end_sentence();
}

void SentenceSplitter::end_word() {
  if (word_.empty()) return;
  if (current_.normalised.empty()) current_.line = static_cast<uint32_t>(word_line_);
  append(current_.normalised, std::exchange(needs_space_, true) ? " " : "", word_);
  const auto is_wordy = [](char c) { return is_letter(c) || is_digit(c) || (c & 0x80) != 0; };
  current_.words += std::ranges::any_of(word_, is_wordy) ? 1 : 0;
  if (!ends_in_code_ && ends_sentence(word_)) end_sentence();
  word_.clear();
}

void SentenceSplitter::end_sentence() {
  current_.normalised.resize(trim_end(current_.normalised, ".!?:").size());
  if (current_.words > 0) sentences_.push_back(std::move(current_));
  current_ = {};
  unspaced_count_ = 0;
  needs_space_ = false;
}

}  // namespace fossick
