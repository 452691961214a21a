#include "base/installed_parts.hpp"

#include "base/platform/file.hpp"
#include "base/platform/system.hpp"

namespace fossick {
namespace {

// The paths in `folder` whose names begin with `prefix`.
std::vector<std::string> paths_in(std::string_view folder, std::string_view prefix) {
  const auto names = list_directory(open_for_reading(std::string(folder)));
  std::vector<std::string> paths;
  for (const std::string& name : names.ok() ? *names : std::vector<std::string>()) {
    if (name.starts_with(prefix)) paths.push_back(concat(folder, '/', name));
  }
  return paths;
}

// pip puts the library in PACKAGES/fossick, and the program in PREFIX/bin.
std::vector<std::string> package_folders() {
  const auto parent_of = [](std::string_view path) { return path.substr(0, path.rfind('/')); };
  const std::string binary = own_binary_path();
  const std::string_view folder = parent_of(binary);
  if (binary.ends_with("/fossick/libfossick.so")) return {std::string(parent_of(folder))};
  if (!binary.ends_with("/bin/fossick")) return {};
  std::vector<std::string> folders;
  for (const std::string& python : paths_in(concat(parent_of(folder), "/lib"), "python3")) {
    folders.push_back(python + "/site-packages");
    folders.push_back(python + "/dist-packages");
  }
  return folders;
}

std::string find_installed(std::string_view package, std::string_view prefix) {
  for (const std::string& folder : package_folders()) {
    const std::vector<std::string> paths = paths_in(concat(folder, '/', package), prefix);
    if (!paths.empty()) return paths.front();
  }
  return "";
}

}  // namespace

bool is_installed_by_pip() { return !find_installed("fossick", "libfossick.so").empty(); }

std::string installed_pdfium() { return find_installed("pypdfium2_raw", "libpdfium.so"); }

std::string installed_onnx_runtime() {
  return find_installed("onnxruntime/capi", "libonnxruntime.so");
}

std::string installed_model() {
  const std::string file = find_installed("fossick/model", "vocab.txt");
  return file.substr(0, file.rfind('/'));
}

}  // namespace fossick
