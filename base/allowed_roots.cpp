#include "base/allowed_roots.hpp"

#include <algorithm>

namespace fossick {

Result<AllowedRoots> AllowedRoots::of(std::span<const std::string> folders) {
  std::vector<std::string> roots;
  for (const std::string& folder : folders) {
    Result<std::string> path = real_path(folder);
    if (!path.ok()) return path.error().at("the allowed root ", folder);
    roots.push_back(path.take());
  }
  AllowedRoots allowed;
  if (!roots.empty()) allowed.roots_ = std::make_shared<std::vector<std::string>>(std::move(roots));
  return allowed;
}

bool AllowedRoots::contains(std::string_view real_path) const {
  const auto holds_it = [real_path](const std::string& root) { return is_within(real_path, root); };
  return roots_ && std::ranges::any_of(*roots_, holds_it);
}

Result<std::string> AllowedRoots::resolve(std::string_view path, std::string_view base) const {
  std::string real = TRY(real_path(path, base));
  if (roots_ && !contains(real)) return Error(ErrorKind::kIo, "it leads outside the allowed roots");
  return real;
}

// Opens the resolved path without following links, in case one is swapped in after the check.
Result<Descriptor> AllowedRoots::open(const std::string& path) const {
  if (!roots_) return open_for_reading(path);
  Result<Descriptor> direct = open_without_links(path);
  if (direct.ok() || TRY(real_path(path)) == trim_end(path, "/")) return direct;
  return open_without_links(TRY(resolve(path)));
}

Result<FileBytes> AllowedRoots::read_optional(std::string_view folder,
                                              std::string_view name) const {
  Result<FileBytes> file = read(concat(folder, '/', name));
  if (file.ok()) return file;
  if (file.error().kind() == ErrorKind::kMissing) return FileBytes();
  return file.error().at(name);
}

}  // namespace fossick
