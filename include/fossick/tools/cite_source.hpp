// The tool cite_source. docs/evidence.md describes it.
#pragma once

#include <string>
#include <vector>

#include "fossick/tools/common.hpp"

namespace fossick {

struct CitePage : PageBase {
  bool accepted = true;
  std::vector<std::string> span_ids;
};

struct CiteSourceRequest {
  using Page = CitePage;
  static constexpr const char* kTool = "cite_source";

  std::string sentence;
  std::vector<std::string> span_ids;
};

}  // namespace fossick
