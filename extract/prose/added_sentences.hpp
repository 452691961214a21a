#pragma once

#include <map>
#include <set>

#include "base/function_ref.hpp"
#include "base/result.hpp"
#include "extract/prose/sentences.hpp"

namespace fossick {

struct AddedSentences {
  std::map<std::string, std::vector<Sentence>> by_page;
  std::set<std::string> other_paths;  // Those that gained lines, and are no pages.
};

// Returns a file as it is before a patch.
using PageReader = FunctionRef<Result<std::string>(const std::string& path)>;

// Finds the sentences that a patch gives to pages that lacked them. It is applied first, since a
// hunk does not show whether it lies in a code block. Fails with kInvalid if it does not apply.
Result<AddedSentences> find_added_sentences(std::string_view patch, PageReader read_page,
                                            const Deadline& deadline);

}  // namespace fossick
