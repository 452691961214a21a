#include "extract/prose/sentences.hpp"

#include <cmark.h>

#include <array>
#include <memory>

#include "base/strings.hpp"
#include "extract/extracted_text.hpp"
#include "extract/html/html_tree.hpp"
#include "extract/prose/restructured_text.hpp"

namespace fossick {
namespace {

// Empties front matter, and keeps its lines.
std::string without_front_matter(std::string_view page) {
  std::string_view rest = page;
  const std::string_view fence = trim_end(take_line(rest));
  bool is_closed = false;
  while ((fence == "---" || fence == "+++") && !rest.empty() && !is_closed) {
    is_closed = trim_end(take_line(rest)) == fence;
  }
  if (!is_closed) rest = page;
  return concat(std::string(line_number_at(page, page.size() - rest.size()) - 1, '\n'), rest);
}

// Markdown takes indented lines for code, and MDX and plain text do not. MDX's imports and exports
// are emptied, each up to the next blank line.
std::string without_indentation(std::string_view page, Markup markup) {
  std::string flat;
  bool follows_blank = true;
  bool is_script = false;
  while (!page.empty()) {
    const std::string_view line = take_line(page);
    if (follows_blank) {
      is_script =
          markup == Markup::kMdx && (line.starts_with("import ") || line.starts_with("export "));
    }
    follows_blank = trim(line).empty();
    is_script &= !trim(line).starts_with("```");
    append(flat, is_script ? "" : trim_start(line), '\n');
  }
  return flat;
}

// Keeps what stands between the tags, since MDX's components hold prose.
void add_html_block(SentenceSplitter& splitter, std::string_view html, size_t line) {
  for (const std::string_view hidden : {"<!--", "<script", "<style", "<pre"}) {
    if (trim_start(html).starts_with(hidden)) return;
  }
  for (std::string_view rest = html; !rest.empty(); take_until(rest, '>')) {
    const std::string_view before = rest;
    splitter.add_text(take_until(rest, '<'), line);
    line += line_number_at(before, before.size() - rest.size() + rest.find('>')) - 1;
  }
  splitter.end_block();
}

void add_markdown(SentenceSplitter& splitter, std::string_view page) {
  const std::unique_ptr<cmark_node, void (*)(cmark_node*)> document(
      cmark_parse_document(page.data(), page.size(), CMARK_OPT_SOURCEPOS), cmark_node_free);
  const std::unique_ptr<cmark_iter, void (*)(cmark_iter*)> walk(cmark_iter_new(document.get()),
                                                                cmark_iter_free);
  while (cmark_iter_next(walk.get()) != CMARK_EVENT_DONE) {
    cmark_node* node = cmark_iter_get_node(walk.get());
    const cmark_node_type type = cmark_node_get_type(node);
    const auto line = static_cast<size_t>(cmark_node_get_start_line(node));
    if (type == CMARK_NODE_HEADING || type == CMARK_NODE_IMAGE) {
      cmark_iter_reset(walk.get(), node, CMARK_EVENT_EXIT);
    } else if (type == CMARK_NODE_TEXT || type == CMARK_NODE_CODE) {
      splitter.add_text(cmark_node_get_literal(node), line, type == CMARK_NODE_CODE);
    } else if (type == CMARK_NODE_SOFTBREAK || type == CMARK_NODE_LINEBREAK) {
      splitter.add_text(" ", line);
    } else if (type == CMARK_NODE_HTML_BLOCK) {
      add_html_block(splitter, cmark_node_get_literal(node), line);
    } else if (type == CMARK_NODE_PARAGRAPH) {
      splitter.end_block();
    }
  }
}

// NOLINTNEXTLINE(misc-no-recursion): it recurses no deeper than kMaxNesting.
Status add_html(SentenceSplitter& splitter, const HtmlTree& tree, const GumboNode& element,
                bool is_code, size_t depth) {
  constexpr std::array kWithoutProse = {
      GUMBO_TAG_HEAD, GUMBO_TAG_SCRIPT, GUMBO_TAG_STYLE, GUMBO_TAG_PRE, GUMBO_TAG_H1,
      GUMBO_TAG_H2,   GUMBO_TAG_H3,     GUMBO_TAG_H4,    GUMBO_TAG_H5,  GUMBO_TAG_H6};
  if (depth > kMaxNesting) return nests_too_deep();
  const GumboTag tag = element.v.element.tag;
  is_code |= tag == GUMBO_TAG_CODE;
  if (is_block(tag)) splitter.end_block();
  if (tag == GUMBO_TAG_BR) splitter.add_text(" ", 0);
  if (std::ranges::contains(kWithoutProse, tag)) return {};
  for (const GumboNode* child : children_of(element)) {
    if (is_element(*child)) TRY(add_html(splitter, tree, *child, is_code, depth + 1));
    if (!is_text(*child)) continue;
    splitter.add_text(tree.as_written(child->v.text.text), child->v.text.start_pos.line, is_code);
  }
  if (is_block(tag)) splitter.end_block();
  return {};
}

}  // namespace

std::optional<Markup> markup_of(std::string_view path) {
  using enum Markup;
  constexpr auto kExtensions =
      std::to_array<std::pair<std::string_view, Markup>>({{".md", kMarkdown},
                                                          {".markdown", kMarkdown},
                                                          {".mdx", kMdx},
                                                          {".rst", kRestructuredText},
                                                          {".rst.txt", kRestructuredText},
                                                          {".html", kHtml},
                                                          {".htm", kHtml},
                                                          {".xhtml", kHtml},
                                                          {".txt", kPlain}});
  const std::string name = lower_case(base_name(path));
  const bool is_for_a_program =
      name == "cmakelists.txt" || name == "robots.txt" || name.contains("requirements");
  for (const auto& [extension, markup] : kExtensions) {
    if (name.ends_with(extension) && (markup != kPlain || !is_for_a_program)) return markup;
  }
  return std::nullopt;
}

Result<std::vector<Sentence>> sentences_of(std::string_view page, Markup markup,
                                           const Deadline& deadline) {
  SentenceSplitter splitter;
  if (markup == Markup::kHtml) {
    HtmlTree tree;
    TRY(tree.parse("<html>" + without_front_matter(page), deadline));
    TRY(add_html(splitter, tree, tree.root(), false, 0));
  } else if (markup == Markup::kRestructuredText) {
    add_markdown(splitter, restructured_text_as_markdown(page));
  } else if (markup == Markup::kMarkdown) {
    add_markdown(splitter, without_front_matter(page));
  } else {
    add_markdown(splitter, without_indentation(without_front_matter(page), markup));
  }
  return splitter.take();
}

}  // namespace fossick
