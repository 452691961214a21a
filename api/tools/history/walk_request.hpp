#pragma once

#include "api/tools/history/change_list.hpp"
#include "base/pattern.hpp"
#include "fossick/tools/walk.hpp"
#include "revwalk/commit_walk.hpp"

namespace fossick {

// The commits that a request walks. Once it is admitted, `range` holds full ids.
struct WalkRequest : WalkOptions {
  CommitRange range;
  std::vector<std::string> paths;
  bool first_parent = false;
  std::string since;
  std::string until;
  std::string message;
  bool follow = false;
  bool follows_as_git = false;
  size_t max_count = SIZE_MAX;

  static WalkRequest of(const auto& request) {
    return {request.walk,  request.range, request.paths,  request.first_parent,
            request.since, request.until, request.message};
  }

  // Checks how the arguments go together, as they were sent.
  Answer<> check(const Call& call) const;

  bool includes(std::string_view part) const { return std::ranges::contains(include, part); }
  Pattern::Syntax syntax() const { return {regex, ignore_case}; }
  PathSet select_paths(const Screen& screen) const {
    return screen.select(paths, glob.has_value());
  }
  // How a commit's changes are listed.
  ChangeList::Settings change_settings() const;

  // `rules` needs only its filter and its inspector.
  Result<std::unique_ptr<CommitWalk>> open(Call& call, WalkRules rules) const;
  // Begins the citation of a page of that walk.
  Citation cite(const Screen& screen) const;
};

}  // namespace fossick
