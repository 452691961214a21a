#include "odb/repository.hpp"

namespace fossick {

Result<std::unique_ptr<Repository>> Repository::open(const std::string& folder,
                                                     const AllowedRoots& roots,
                                                     const GitEnvironment& environment,
                                                     ObjectStore::Limits limits) {
  Layout layout = TRY(Layout::discover(folder, roots, environment));
  const auto config = parse_config(TRY(roots.read_optional(layout.common_dir, "config")).view());
  if (!config.ok()) return config.error().at("config");
  Format format = TRY(Format::from_config(*config));
  if (!environment.ref_storage.empty()) TRY(format.set_ref_storage(environment.ref_storage));
  if (!environment.git_dir.empty() && environment.work_tree.empty() &&
      layout.git_dir == layout.common_dir) {
    if (format.is_bare) {
      layout.work_tree.reset();
    } else if (!format.work_tree.empty()) {
      layout.work_tree = TRY(roots.resolve(format.work_tree, layout.git_dir));
    }
  }
  Refs refs = TRY(Refs::open(layout, format));
  auto repository =
      std::make_unique<Repository>(std::move(layout), std::move(format), std::move(refs), limits);
  if (const std::string& file = environment.shallow_file; !file.empty()) {
    repository->shallow_file_ =
        file.starts_with('/') ? file : concat(TRY(real_path(folder)), '/', file);
  }
  TRY(repository->objects_.refresh());
  return repository;
}

Repository::Repository(Layout layout, Format format, Refs refs, ObjectStore::Limits limits)
    : layout_(std::move(layout)),
      format_(std::move(format)),
      refs_(std::move(refs)),
      objects_(layout_.object_dirs, layout_.roots, format_.hash, limits),
      shallow_file_(layout_.common_dir + "/shallow") {}

Result<Config> Repository::read_config() const {
  const auto read = [this](const std::string& folder,
                           std::string_view name) -> Result<std::vector<ConfigEntry>> {
    auto entries = parse_config(TRY(layout_.roots.read_optional(folder, name)).view());
    if (!entries.ok()) return entries.error().at(name);
    return entries;
  };
  Config config{TRY(read(layout_.common_dir, "config"))};
  if (config.flag("extensions.worktreeConfig", false))
    config.entries.append_range(TRY(read(layout_.git_dir, "config.worktree")));
  return config;
}

Result<HashSet<ObjectId>> Repository::read_shallow_cuts() const {
  const std::string_view path = shallow_file_;
  const FileBytes file =
      TRY(layout_.roots.read_optional(path.substr(0, path.rfind('/')), base_name(path)));
  HashSet<ObjectId> cuts;
  for (std::string_view rest = trim_end(file.view()); !rest.empty();) {
    const std::optional<ObjectId> id = ObjectId::from_hex(trim(take_line(rest)), format_.hash);
    if (!id) return corrupt("shallow: a line is not a commit id");
    cuts.insert(*id);
  }
  return cuts;
}

}  // namespace fossick
