#pragma once

#include <optional>
#include <string>

#include "api/call/call.hpp"
#include "fossick/tools/read_history.hpp"
#include "rank/corpus.hpp"

namespace fossick {

// The entries of one source, newest first, each named by its index. All that it gives is screened.
class EntryList {
 public:
  virtual ~EntryList() = default;

  // Makes the first `count` entries known, or all if there are fewer. Returns how many are known.
  virtual Result<size_t> load(Call& call, size_t count) = 0;

  // These require a known entry.
  virtual std::string timestamp(size_t index) const = 0;
  virtual std::optional<std::string> machine(size_t index) const = 0;
  virtual Result<Served<HistoryEntry>> entry(Call& call, size_t index) const = 0;

  virtual Answer<Served<HistoryEntry>> find(Call& call, std::string_view id) const = 0;

  // The searchable texts, one for each entry. An interruption loses no work.
  Result<Corpus*> corpus(Call& call);

  virtual size_t memory() const { return corpus_.memory(); }

 protected:
  // An entry's searchable text. It holds only what may be served, so a ranking reveals nothing
  // else. Thread-safe.
  virtual Result<std::string> search_text(ObjectReader& reader, const Screen& screen,
                                          size_t index) const = 0;

 private:
  Corpus corpus_;
};

}  // namespace fossick
