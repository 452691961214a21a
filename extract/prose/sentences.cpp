#include "extract/prose/sentences.hpp"

#include <cmark.h>

#include <array>
#include <memory>

#include "base/byte_search.hpp"
#include "base/bytes.hpp"
#include "base/strings.hpp"

namespace fossick {
namespace {

// Empties front matter and MDX's imports, and keeps their lines.
std::string without_preamble(std::string_view page) {
  std::string_view rest = page;
  const std::string_view fence = trim_end(take_line(rest));
  bool is_closed = false;
  while ((fence == "---" || fence == "+++") && !rest.empty() && !is_closed) {
    is_closed = trim_end(take_line(rest)) == fence;
  }
  if (!is_closed) rest = page;
  while (trim_start(rest).starts_with("import ") && !rest.empty()) take_line(rest);
  return concat(std::string(line_number_at(page, page.size() - rest.size()) - 1, '\n'), rest);
}

bool ends_sentence(std::string_view word) {
  constexpr std::array<std::string_view, 8> kAbbreviations = {"e.g.", "i.e.", "cf.", "vs.",
                                                              "mr.",  "mrs.", "dr.", "no."};
  if (std::ranges::count(kAbbreviations, lower_case(trim_start(word, "(["))) > 0) return false;
  word = trim_end(word, "\"')]");
  return word.ends_with('.') || word.ends_with('!') || word.ends_with('?');
}

// Takes a page's text as it is shown, piece by piece.
class SentenceSplitter {
 public:
  // A bar parts the cells of a table.
  void add_text(std::string_view text, int line, bool is_code = false) {
    for (const char c : text) {
      if (c == '|' && !is_code) {
        end_block();
      } else if (is_space(c)) {
        end_word();
        line += c == '\n' ? 1 : 0;
      } else {
        if (word_.empty()) word_line_ = static_cast<uint32_t>(line);
        word_ += c;
        ends_in_code_ = is_code;
      }
    }
  }

  // Keeps what stands between the tags, since MDX's components hold prose.
  void add_html(std::string_view html, int line) {
    for (const std::string_view hidden : {"<!--", "<script", "<style", "<pre"}) {
      if (trim_start(html).starts_with(hidden)) return;
    }
    for (std::string_view rest = html; !rest.empty(); take_until(rest, '>')) {
      const std::string_view before = rest;
      add_text(take_until(rest, '<'), line);
      const std::string_view read = before.substr(0, before.size() - rest.size() + rest.find('>'));
      line += static_cast<int>(std::ranges::count(read, '\n'));
    }
    end_block();
  }

  void end_block() {
    end_word();
    end_sentence();
  }

  std::vector<Sentence> take() { return std::move(sentences_); }

 private:
  void end_word() {
    if (word_.empty()) return;
    if (current_.normalised.empty()) current_.line = word_line_;
    append(current_.normalised, current_.normalised.empty() ? "" : " ", word_);
    const auto is_wordy = [](char c) { return is_letter(c) || is_digit(c) || (c & 0x80) != 0; };
    current_.words += std::ranges::any_of(word_, is_wordy) ? 1 : 0;
    if (!ends_in_code_ && ends_sentence(word_)) end_sentence();
    word_.clear();
  }

  void end_sentence() {
    current_.normalised.resize(trim_end(current_.normalised, ".!?:").size());
    if (current_.words > 0) sentences_.push_back(std::move(current_));
    current_ = {};
  }

  std::vector<Sentence> sentences_;
  Sentence current_;
  std::string word_;
  uint32_t word_line_ = 0;
  bool ends_in_code_ = false;
};

}  // namespace

std::vector<Sentence> sentences_of(std::string_view markdown) {
  const std::string page = without_preamble(markdown);
  const std::unique_ptr<cmark_node, void (*)(cmark_node*)> document(
      cmark_parse_document(page.data(), page.size(), CMARK_OPT_SOURCEPOS), cmark_node_free);
  const std::unique_ptr<cmark_iter, void (*)(cmark_iter*)> walk(cmark_iter_new(document.get()),
                                                                cmark_iter_free);
  SentenceSplitter splitter;
  while (cmark_iter_next(walk.get()) != CMARK_EVENT_DONE) {
    cmark_node* node = cmark_iter_get_node(walk.get());
    const cmark_node_type type = cmark_node_get_type(node);
    const int line = cmark_node_get_start_line(node);
    if (type == CMARK_NODE_HEADING || type == CMARK_NODE_IMAGE) {
      cmark_iter_reset(walk.get(), node, CMARK_EVENT_EXIT);
    } else if (type == CMARK_NODE_TEXT || type == CMARK_NODE_CODE) {
      splitter.add_text(cmark_node_get_literal(node), line, type == CMARK_NODE_CODE);
    } else if (type == CMARK_NODE_SOFTBREAK || type == CMARK_NODE_LINEBREAK) {
      splitter.add_text(" ", line);
    } else if (type == CMARK_NODE_HTML_BLOCK) {
      splitter.add_html(cmark_node_get_literal(node), line);
    } else if (type == CMARK_NODE_PARAGRAPH) {
      splitter.end_block();
    }
  }
  return splitter.take();
}

}  // namespace fossick
