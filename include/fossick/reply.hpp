// The outcome of one call.
#pragma once

#include <any>
#include <cstdint>
#include <optional>
#include <string>
#include <type_traits>
#include <variant>
#include <vector>

#include "fossick/export.h"
#include "fossick/pages.hpp"

namespace fossick {

// Why a call served nothing. docs/refusals.md lists the codes.
struct FOSSICK_API Refusal {
  std::string code;
  std::string category;
  std::string message;
  std::string remediation;
  std::optional<std::string> skip_cursor;  // Resumes after what could not be read.

  // What a model should read.
  std::string sentence() const;
  std::string json() const;
};

struct CitedRange {
  std::optional<std::string> path;
  std::string unit;  // "bytes" and "entries" exclude `end`. "lines" count from 1, and include it.
  uint64_t start = 0;
  uint64_t end = 0;
};

// What a page served, for a host's record. No part of it comes from the model.
struct FOSSICK_API Citation {
  std::string tool;
  std::vector<std::string> revisions;
  std::vector<std::optional<std::string>> paths;
  std::vector<CitedRange> ranges;
  std::vector<std::string> labels;
  std::string sha256;  // Of the page's text.
  std::optional<uint64_t> excluded_path_count;
  std::optional<std::vector<std::string>> matched_commits;
  std::optional<std::vector<std::string>> span_ids;          // Those that were read, or cited.
  std::optional<std::vector<std::string>> sentence_digests;  // Of what was cited.
  std::optional<std::string> cursor;
  std::optional<std::string> next_cursor;

  std::string json() const;
};

struct Reply {
  // What a model should read: the page's JSON, or the refusal's sentence.
  std::string text;
  // If this is present, nothing below is set.
  std::optional<Refusal> refusal;
  Page page;
  Citation citation;
  std::any other_page;  // In place of `page`, for a tool that Page does not list.

  // The page of a tool that serves a ToolPage, wherever it is held.
  template <class ToolPage>
  const ToolPage& page_as() const {
    if constexpr (std::is_constructible_v<Page, ToolPage>) {
      return std::get<ToolPage>(page);
    } else {
      return std::any_cast<const ToolPage&>(other_page);
    }
  }

  // The cursor that goes on from here, be it a page's or a refusal's.
  const std::optional<std::string>& continuation() const {
    return refusal ? refusal->skip_cursor : citation.next_cursor;
  }
};

}  // namespace fossick
