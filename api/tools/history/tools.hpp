// The rows of the tool table. Each is defined in the file of its name.
#pragma once

#include "api/call/tool.hpp"

namespace fossick {

extern const Tool kShowTool;
extern const Tool kDiffTool;
extern const Tool kLogTool;
extern const Tool kSearchTool;
extern const Tool kBlameTool;
extern const Tool kCommitTool;
extern const Tool kTagsTool;
extern const Tool kFilesTool;
extern const Tool kGrepTool;

}  // namespace fossick
