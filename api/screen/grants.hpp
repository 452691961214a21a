#pragma once

#include <string_view>

#include "fossick/options.hpp"

namespace fossick {

// The host's switches, with the defaults of a live reader filled in.
struct Grants {
  bool live = false;
  bool sealed = false;
  bool follow = false;
  bool all_tags = false;
  bool all_branches = false;
  bool revision_names = false;
  bool authors = false;
  bool work_tree = false;
  bool attributes = false;
  bool screened_names = false;
  bool text_pages = false;

  static Grants of(const Options& options) {
    const auto is_on = [&options](std::optional<bool> option) {
      return option.value_or(options.live);
    };
    return {options.live,
            options.sealed,
            is_on(options.follow),
            is_on(options.all_tags),
            is_on(options.all_branches),
            is_on(options.revision_names),
            is_on(options.authors),
            is_on(options.work_tree),
            is_on(options.attributes),
            is_on(options.screened_names),
            options.page_format == "text"};
  }
};

// A switch that a tool or an argument depends on. The default needs none.
struct Need {
  bool Grants::* grant = nullptr;
  std::string_view option;

  bool is_met_by(const Grants& grants) const { return grant == nullptr || grants.*grant; }
};

inline constexpr Need kNeedsAuthors{&Grants::authors, "authors"};
inline constexpr Need kNeedsBranches{&Grants::all_branches, "allBranches"};
inline constexpr Need kNeedsWorkTree{&Grants::work_tree, "workTree"};

}  // namespace fossick
