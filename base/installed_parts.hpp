// Finds the optional parts that pip has installed beside this program or library. Nothing is looked
// for in the current folder or the repository.
#pragma once

#include <string>

namespace fossick {

bool is_installed_by_pip();

// Each returns a path, or "" if the part is not there.
std::string installed_pdfium();
std::string installed_onnx_runtime();
std::string installed_model();  // The folder that fossick-get-model fills.

}  // namespace fossick
