#include "odb/repository.hpp"

#include "base/file.hpp"

namespace fossick {

Result<std::unique_ptr<Repository>> Repository::open(const std::string& folder,
                                                     std::span<const std::string> allowed_roots,
                                                     ObjectStore::Limits limits) {
  Layout layout = TRY(Layout::discover(folder, allowed_roots));
  const auto config = parse_config(TRY(read_optional_file(layout.common_dir, "config")).view());
  if (!config.ok()) return config.error().at("config");
  const Format format = TRY(Format::from_config(*config));
  auto repository = std::make_unique<Repository>(std::move(layout), format, limits);
  TRY(repository->objects_.refresh());
  return repository;
}

Repository::Repository(Layout layout, Format format, ObjectStore::Limits limits)
    : layout_(std::move(layout)),
      format_(format),
      objects_(layout_.object_dirs, format.hash, limits) {}

Result<HashSet<ObjectId>> Repository::read_shallow_cuts() const {
  const FileBytes file = TRY(read_optional_file(layout_.common_dir, "shallow"));
  HashSet<ObjectId> cuts;
  for (std::string_view rest = trim_end(file.view()); !rest.empty();) {
    const std::optional<ObjectId> id = ObjectId::from_hex(trim(take_line(rest)), format_.hash);
    if (!id) return corrupt("shallow: a line is not a commit id");
    cuts.insert(*id);
  }
  return cuts;
}

}  // namespace fossick
