#pragma once

#include <map>

#include "frontends/cli/git/annotations.hpp"
#include "frontends/cli/git/work_trees.hpp"

namespace fossick {

// The fields of git's formats for refs, such as refname:short or *objectname.
class RefFields {
 public:
  struct Value {
    std::string text;
    std::optional<uint64_t> number;  // What it sorts by, if not by its text.
  };

  RefFields(Invocation& run, Annotations& annotations)
      : run_(run), annotations_(annotations), refs_(annotations.refs()) {}

  Answer<Value> value_of(const Ref& ref, std::string_view field);

 private:
  struct Stored {
    ObjectId id;
    ObjectType type = ObjectType::kUnknown;
    size_t size = 0;
    std::string text;  // Of a commit or a tag.
  };

  Result<const Stored*> read(const ObjectId& id);
  Answer<std::string> name_field(const std::string& name, std::string_view option);
  Answer<std::string> upstream_field(const Ref& ref, std::string_view options);
  Answer<std::string> id_field(std::string_view hex, std::string_view option);
  Answer<Value> object_field(const ObjectId& id, std::string_view name, std::string_view option);
  Answer<Value> person_field(std::string_view line, std::string_view part,
                             std::string_view options);
  Answer<std::string> place_field(const Ref& ref, std::string_view name, std::string_view option);

  Invocation& run_;
  Annotations& annotations_;
  RefList& refs_;
  Stored last_;
  std::optional<Ref> head_;
  std::optional<std::vector<WorkTree>> work_trees_;
  std::map<std::string, Tracking> trackings_;
};

}  // namespace fossick
