#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/result.hpp"

namespace fossick {

// Paths that are never served. Patterns compare whole segments, without ASCII case:
//
//   id_rsa  *.pem  .env.*    a file of that name, at any depth; one * stands for any bytes
//   .ssh/  .config/gcloud/   all beneath a folder of that name, at any depth
//   /build/  /secrets.yml    the same, but only at the top level
//   !.env.*.example          an exception to the patterns before it
class PathPatterns {
 public:
  Status add(std::string_view pattern);

  // A trailing slash says that `path` is a folder.
  bool matches(std::string_view path) const;

 private:
  struct Segment {
    std::string start;
    std::string end;
    bool has_star = false;

    bool matches(std::string_view name) const;
  };
  struct Pattern {
    std::vector<Segment> segments;
    bool is_folder = false;
    bool at_top_only = false;
    bool is_exception = false;

    bool matches_start_of(std::string_view path) const;
    bool matches(std::string_view path, std::string_view name) const;
  };

  std::vector<Pattern> patterns_;
};

}  // namespace fossick
