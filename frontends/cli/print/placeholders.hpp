#pragma once

#include "frontends/cli/print/shown_commit.hpp"

namespace fossick {

// Adds a commit by the style's own format, such as "%h %s". As in git, an unknown placeholder stays
// as it is. One that git has and this lacks is refused.
Status add_formatted(StyledText& out, ShownCommit& commit, const CommitStyle& style,
                     Invocation& run, Annotations& annotations);

// As git's %f.
std::string as_file_name(std::string_view subject);

}  // namespace fossick
