#pragma once

#include <list>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>

namespace fossick {

// Values by name, in the order in which they were last used. Not thread-safe.
template <class Value>
class LruMap {
 public:
  size_t size() const { return items_.size(); }

  // Null if absent. Counts as a use.
  Value* find(std::string_view name) {
    const auto place = places_.find(name);
    if (place == places_.end()) return nullptr;
    items_.splice(items_.begin(), items_, place->second);
    return &place->second->second;
  }

  // Adds a default value if there is none. Counts as a use.
  Value& operator[](const std::string& name) {
    if (Value* known = find(name)) return *known;
    std::list<Item> item(1,
                         {name, Value()});  // Apart, so that a failed allocation changes nothing.
    places_.emplace(item.front().first, item.begin());
    items_.splice(items_.begin(), item);
    return items_.front().second;
  }

  // Removes and returns the value used longest ago. Requires size() > 0.
  Value take_oldest() {
    Value value = std::move(items_.back().second);
    places_.erase(items_.back().first);
    items_.pop_back();
    return value;
  }

 private:
  using Item = std::pair<std::string, Value>;

  std::list<Item> items_;
  std::unordered_map<std::string_view, typename std::list<Item>::iterator> places_;
};

}  // namespace fossick
