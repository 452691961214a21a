#pragma once

#include "api/tools/sources/read_budget.hpp"
#include "fossick/reply.hpp"

namespace fossick {

// The spans of a request's `spanIds`, each once, in the order in which they were sent.
Answer<std::vector<SpanRef>> named_spans(std::span<const std::string> ids, const Screen& screen,
                                         const ReadBudget& budget);

// Cites spans by their ids, and by their sources' paths and bytes.
Citation cite_spans(const ObjectId& revision, const ReadBudget& budget,
                    std::span<const SpanRef> spans);

}  // namespace fossick
