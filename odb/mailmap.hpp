#pragma once

#include <map>

#include "base/hash_map.hpp"
#include "odb/commit.hpp"

namespace fossick {

// The names and addresses that a `.mailmap` puts in place of those in commits.
class Mailmap {
 public:
  explicit Mailmap(std::string_view text = "");

  // The result views `identity` or this map.
  Identity apply(Identity identity) const;

 private:
  struct Replacement {
    std::string name;  // Each is empty if it stays.
    std::string email;
  };

  // By the address and the name in lower case. An empty name stands for any.
  HashMap<std::string, std::map<std::string, Replacement>> replacements_;
};

}  // namespace fossick
