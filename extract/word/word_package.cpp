#include "extract/word/word_package.hpp"

namespace fossick {
namespace {

std::string list_name(std::string_view part) {
  return concat(folder_part(part), "_rels/", base_name(part), ".rels");
}

std::string resolved_target(std::string_view part, std::string_view target) {
  const std::string path = concat(target.starts_with('/') ? "" : folder_part(part), target);
  std::vector<std::string_view> segments;
  for (const std::string_view segment : split(path, '/')) {
    if (segment == ".." && !segments.empty()) segments.pop_back();
    if (!trim_start(segment, ".").empty()) segments.push_back(segment);
  }
  return join(segments, "/");
}

}  // namespace

Status WordPackage::open() {
  for (const auto& [name, member] : TRY(archive_.open()))
    members_.emplace(lower_case(name), member);
  return {};
}

bool WordPackage::lists_relationships_of(std::string_view part) const {
  return members_.contains(lower_case(list_name(part)));
}

Result<std::vector<WordPackage::Relationship>> WordPackage::relationships_of(
    std::string_view part) {
  std::vector<Relationship> relationships;
  for (const XmlElement each : TRY(read(list_name(part)))) {
    if (each.attribute("TargetMode") == "External") continue;
    relationships.emplace_back(std::string(each.attribute("Id").value_or("")),
                               lower_case(base_name(each.attribute("Type").value_or(""))),
                               resolved_target(part, each.attribute("Target").value_or("")));
  }
  if (lists_relationships_of(part)) return relationships;
  for (const auto& [name, member] : members_) {
    const std::string_view stem =
        base_name(name).substr(0, base_name(name).find_first_of(".0123456789"));
    if (folder_part(name) == "word/")
      relationships.emplace_back("", std::string(stem == "document" ? "officedocument" : stem),
                                 name);
  }
  return relationships;
}

Result<XmlElement> WordPackage::read(const std::string& part) {
  const auto member = members_.find(lower_case(part));
  if (member == members_.end()) return XmlElement();
  if (member->second.size > bytes_left_) {
    return over_limit("it unpacks to more than ", settings_.max_unpacked_bytes,
                      " bytes, four times extractionMaxOriginalBytes");
  }
  bytes_left_ -= member->second.size;
  XmlTree& tree = trees_.emplace_back();
  const Status status = archive_.read(member->second, [&](std::string_view piece) -> Status {
    TRY(settings_.deadline.check());
    return tree.feed(piece, piece.empty());
  });
  if (!status.ok()) return status.error().at("its part ", part);
  return tree.root();
}

}  // namespace fossick
