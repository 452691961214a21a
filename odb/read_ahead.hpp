#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "odb/workshop.hpp"

namespace fossick {

// The costly items of a list, such as patches, made a little ahead of the pages that serve them.
// Other threads may be making some at any time, so declare it after all that `make` uses.
// `Item` has memory().
template <class Item>
class Prefetch {
 public:
  // Returns nullopt for an index that turns out to have nothing to serve. Thread-safe.
  using Make = std::function<Result<std::optional<Item>>(ObjectReader&, size_t index)>;

  explicit Prefetch(Make make)
      : workshop_(std::make_shared<Workshop>(
            [make = std::move(make)](ObjectReader& reader, size_t index) -> Result<Workshop::Item> {
              std::optional<Item> item = TRY(make(reader, index));
              if (!item) return Workshop::Item();
              const size_t bytes = item->memory();
              return Workshop::Item{std::make_shared<const Item>(std::move(*item)), bytes};
            })) {}
  Prefetch(const Prefetch&) = delete;
  Prefetch& operator=(const Prefetch&) = delete;
  ~Prefetch() { pause(); }

  // The list may grow between calls.
  void resize(size_t size) { workshop_->resize(size); }

  // Call it before changing what `make` uses. It holds until an item is asked for.
  void pause() { workshop_->pause(); }
  // Forgets the items, for a list whose indexes have changed their meaning.
  void clear() { workshop_->clear(); }

  // Moves `index` to the first item from there on, and before `end`, and returns that; null if
  // there is none. On failure, `index` is the one that failed. Earlier items may then be dropped.
  Result<std::shared_ptr<const Item>> seek(ObjectReader& reader, size_t& index, size_t end) {
    workshop_->drop_before(index);
    return find(reader, index, end);
  }

  // An index that fails counts as an item, since the page that reaches it has something to say.
  Result<bool> has_any(ObjectReader& reader, size_t index, size_t end) {
    const auto found = find(reader, index, end);
    if (found.ok()) return *found != nullptr;
    if (found.error().is_interruption()) return found.error();
    return true;
  }

  size_t memory() const { return workshop_->memory(); }

 private:
  Result<std::shared_ptr<const Item>> find(ObjectReader& reader, size_t& index, size_t end) {
    for (; index < end; ++index) {
      if (auto item = TRY(workshop_->get(reader, index))) {
        return std::static_pointer_cast<const Item>(std::move(item));
      }
    }
    return nullptr;
  }

  const std::shared_ptr<Workshop> workshop_;
};

}  // namespace fossick
