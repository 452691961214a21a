// The tools. Each header has a request and its page.
#pragma once

#include "fossick/tools/blame.hpp"
#include "fossick/tools/branches.hpp"
#include "fossick/tools/cite_source.hpp"
#include "fossick/tools/commit.hpp"
#include "fossick/tools/diff.hpp"
#include "fossick/tools/files.hpp"
#include "fossick/tools/grep.hpp"
#include "fossick/tools/list_sources.hpp"
#include "fossick/tools/log.hpp"
#include "fossick/tools/read_history.hpp"
#include "fossick/tools/read_source.hpp"
#include "fossick/tools/search.hpp"
#include "fossick/tools/show.hpp"
#include "fossick/tools/stats.hpp"
#include "fossick/tools/status.hpp"
#include "fossick/tools/tags.hpp"
