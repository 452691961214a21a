#include "api/tools/recall/entry_list.hpp"

namespace fossick {

Result<Corpus*> EntryList::corpus(Call& call) {
  constexpr size_t kTextsPerRound = 8192;
  constexpr size_t kTextsPerThread = 128;
  const size_t count = TRY(load(call, SIZE_MAX));
  while (corpus_.size() < count) {
    std::vector<std::string> texts(std::min(kTextsPerRound, count - corpus_.size()));
    TRY(call.reader.for_each(texts.size(), kTextsPerThread,
                             [&](ObjectReader& own, size_t i) -> Status {
                               texts[i] = TRY(search_text(own, call.screen, corpus_.size() + i));
                               return {};
                             }));
    for (std::string& text : texts) corpus_.add(std::move(text));
  }
  return &corpus_;
}

}  // namespace fossick
