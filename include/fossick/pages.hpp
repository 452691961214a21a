#pragma once

#include <variant>

#include "fossick/requests.hpp"

namespace fossick {

// The page of any tool that Reader has a method for.
using Page =
    std::variant<ShowPage, DiffPage, LogPage, SearchPage, BlamePage, CommitPage, TagsPage,
                 FilesPage, GrepPage, SourceListPage, SourceTextPage, CitePage, HistoryPage>;

}  // namespace fossick
