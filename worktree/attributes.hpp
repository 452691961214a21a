#pragma once

#include "odb/object_reader.hpp"
#include "worktree/checkout.hpp"
#include "worktree/path_rule.hpp"

namespace fossick {

// The attributes of a path that Fossick heeds.
class PathAttributes {
 public:
  enum Name : uint8_t { kDiff, kText, kCrlf, kEol, kEncoding, kFilter, kIdent, kCount };
  static constexpr std::string_view kSet = "\1";
  static constexpr std::string_view kUnset = "\2";

  // Empty if it is not specified.
  std::string_view operator[](Name name) const { return values_.at(name); }
  // Absent if the content decides.
  std::optional<bool> is_binary() const {
    const std::string_view diff = values_[kDiff];
    return diff == kSet || diff == kUnset ? std::optional(diff == kUnset) : std::nullopt;
  }

 private:
  friend class Attributes;
  std::array<std::string_view, kCount> values_;
};

// The name and the value in a word such as text, -text, !text or eol=lf.
std::pair<std::string, std::string> parse_assignment(std::string_view word);

// A repository's .gitattributes, each read once a path below it is asked about. Thread-safe.
class Attributes {
 public:
  // The lines of one file.
  struct List {
    using Assignments = std::vector<std::pair<std::string, std::string>>;

    List() = default;
    List(std::string_view text, bool ignores_case);

    std::vector<std::pair<PathRule, Assignments>> rules;
    std::vector<std::pair<std::string, Assignments>> macros;
  };

  // A file that is not in the work tree, or may not be read there, comes from `commit`, which may
  // be empty. As in git, a bare repository has none. `repository` is borrowed.
  Attributes(const Repository& repository, const ObjectId& commit, bool reads_work_tree)
      : repository_(repository), commit_(commit), reads_work_tree_(reads_work_tree) {}

  // The values last as long as this object.
  Result<PathAttributes> of(ObjectReader& reader, std::string_view path) const;
  // Any attribute, as in PathAttributes. A path that ends in a slash is a folder.
  Result<std::string_view> value_of(ObjectReader& reader, std::string_view path,
                                    std::string_view name) const;
  // True if `attributes`, which may be null, say that a file is not to be read as text.
  static Result<bool> mark_binary(const Attributes* attributes, ObjectReader& reader,
                                  std::string_view path) {
    return attributes != nullptr && TRY(attributes->of(reader, path)).is_binary() == true;
  }
  // False if a file that it has read has changed since.
  bool is_current(ObjectReader& reader) const;
  Result<const CheckoutSettings*> settings() const {
    return settings_.get([this] { return CheckoutSettings::read(repository_); });
  }

 private:
  struct Level {
    const Level* above = nullptr;
    size_t path_size = 0;
    ObjectId tree;
    List list;
    std::string text;
  };
  struct General {
    Level users;
    List overriding;
  };
  class Decision;

  Result<const General*> general() const;
  Result<Decision> decide(ObjectReader& reader, std::string_view path) const;
  Result<const Level*> level_of(ObjectReader& reader, std::string_view folder) const;
  Result<std::string> read(ObjectReader& reader, std::string_view folder, const Level& level) const;

  const Repository& repository_;
  const ObjectId commit_;
  const bool reads_work_tree_;
  Lazy<CheckoutSettings> settings_;
  Lazy<General> general_;
  mutable Mutex mutex_;
  mutable std::map<std::string, Level, std::less<>> levels_ GUARDED_BY(mutex_);
};

}  // namespace fossick
