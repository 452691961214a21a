#pragma once

#include "frontends/cli/invocation.hpp"

namespace fossick {

// Where a walk starts, or what it leaves out.
struct Tip {
  ObjectId id;  // It may be a tag's.
  bool is_excluded = false;
  bool is_left = false;  // It is the A of A...B.
};

// An empty name is HEAD.
Answer<ObjectId> find_object(Invocation& run, std::string_view name);
Answer<ObjectId> find_commit(Invocation& run, std::string_view name);

// True for A..B, A...B, ^A, A^!, A^@ and A^-N.
bool is_range(std::string_view word);

// What a revision or a range stands for, in the order of `git rev-parse`.
Answer<std::vector<Tip>> find_tips(Invocation& run, std::string_view word);

// The words of a command that takes revisions and then paths.
struct Operands {
  std::vector<std::string> revisions;
  std::vector<std::string> paths;

  // As in git, `--` may be left out before paths that exist, or have wildcards.
  static Answer<Operands> of(Invocation& run, std::span<const std::string> words);
};

// Where the colon of REV:PATH is, or kNotFound.
size_t path_colon_in(std::string_view word);

}  // namespace fossick
