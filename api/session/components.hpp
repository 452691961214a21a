// The optional parts of a session, as front ends see them. A build may lack either.
#pragma once

#include <string>
#include <string_view>

#include "api/call/call.hpp"
#include "fossick/evidence.hpp"

namespace fossick {

// Bound sources, and what has been read and cited of them. Its destructor writes the coverage to
// the record. Thread-safe.
class Evidence : public Component {
 public:
  virtual std::string binding() const = 0;
  virtual Answer<Coverage> begin_step() = 0;
  virtual Answer<Preload> preload() = 0;
  virtual Coverage coverage() const = 0;
  virtual Answer<CitationCheck> check_citations(std::string_view patch) = 0;

  // Restores what was read and cited from a record that another process wrote, and continues its
  // last step.
  virtual Status resume(std::string_view record) = 0;

  // Calls one of the first five methods by its name in camel case, with JSON in and out.
  Answer<std::string> ask(std::string_view request, const Json& arguments);
};

struct IndexProgress {
  size_t indexed = 0;
  size_t entries = 0;
};

// The entries of read_history, and their index. Thread-safe.
class Recall : public Component {
 public:
  // Embeds entries of `source`, which may be empty for the default, for about `duration`.
  virtual Answer<IndexProgress> extend_index(Call& call, std::string_view source,
                                             Clock::duration duration) = 0;
};

}  // namespace fossick
