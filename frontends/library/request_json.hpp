// Typed requests as the JSON arguments that they stand for.
#pragma once

#include "base/json.hpp"
#include "fossick/requests.hpp"

namespace fossick {

Json arguments_of(const ShowRequest& request);
Json arguments_of(const DiffRequest& request);
Json arguments_of(const LogRequest& request);
Json arguments_of(const SearchRequest& request);
Json arguments_of(const BlameRequest& request);
Json arguments_of(const CommitRequest& request);
Json arguments_of(const TagsRequest& request);
Json arguments_of(const FilesRequest& request);
Json arguments_of(const GrepRequest& request);
Json arguments_of(const ListSourcesRequest& request);
Json arguments_of(const ReadSourceRequest& request);
Json arguments_of(const CiteSourceRequest& request);
Json arguments_of(const ReadHistoryRequest& request);

}  // namespace fossick
