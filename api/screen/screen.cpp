#include "api/screen/screen.hpp"

#include <algorithm>

#include "api/screen/credential_paths.hpp"
#include "api/screen/private_keys.hpp"
#include "api/screen/served.hpp"
#include "base/byte_search.hpp"
#include "base/encoding.hpp"
#include "base/platform/file.hpp"
#include "base/utf8.hpp"

namespace fossick {
namespace {

// The last four count only at the top level, since deeper down they are ordinary folder names.
constexpr std::string_view kGeneratedPaths =
    "node_modules/ __pycache__/ .next/ .cache/ /build/ /dist/ /coverage/ /target/";

Status add_words(PathPatterns& patterns, std::string_view words) {
  while (!words.empty()) TRY(patterns.add(take_until(words, ' ')));
  return {};
}

// A host that lists "vendor" means it whether it is a file or a folder.
Status add_host_patterns(PathPatterns& patterns, const std::vector<std::string>& texts) {
  for (const std::string& text : texts) {
    TRY(patterns.add(text));
    if (!text.ends_with('/')) TRY(patterns.add(text + '/'));
  }
  return {};
}

Result<std::string> root_to_mask(const std::string& folder) {
  std::string root(trim_end(folder, "/"));
  if (!root.empty() && !root.starts_with('/')) {
    Result<std::string> absolute = real_path(root);
    if (!absolute.ok()) return absolute.error().at("the root to mask '", folder, "'");
    root = trim_end(*absolute, "/");
  }
  if (root.empty() || root.contains('\n')) {
    return invalid("a root to mask must be a folder below /, without a line break");
  }
  return root;
}

// A secret as it would look in a subject, whose lines are joined by spaces.
std::string as_subject(std::string_view secret) {
  std::vector<std::string_view> lines = split(trim(secret), '\n');
  for (std::string_view& line : lines) line = trim_end(line);
  return join(lines, " ");
}

std::optional<std::string_view> shape_fault(std::string_view path, bool may_be_folder) {
  if (path.starts_with('/')) return "is absolute";
  if (path.starts_with('~')) return "starts with ~";
  if (path.contains('\0')) return "holds a NUL";
  if (path.ends_with('/') && !may_be_folder) return "ends in a slash, but a file is needed";
  do {
    const std::string_view segment = take_until(path, '/');
    if (segment.empty()) return "has an empty segment";
    if (segment == "." || segment == "..") return "has a . or .. segment";
  } while (!path.empty());
  return std::nullopt;
}

}  // namespace

Result<Screen> Screen::create(const Options& options, bool passes_any_bytes) {
  Screen screen;
  screen.grants_ = Grants::of(options);
  screen.passes_any_bytes_ = passes_any_bytes;
  TRY(add_host_patterns(screen.host_credentials_, options.credential_paths));
  TRY(options.generated_paths ? add_host_patterns(screen.generated_, *options.generated_paths)
                              : add_words(screen.generated_, options.live ? "" : kGeneratedPaths));
  for (const std::string& secret : options.secrets) {
    if (secret.size() < kMinSecretBytes) {
      return invalid("a secret must have at least ", kMinSecretBytes, " bytes");
    }
    screen.secrets_.push_back(secret);
    std::string joined = as_subject(secret);
    if (joined != secret && joined.size() >= kMinSecretBytes)
      screen.secrets_.push_back(std::move(joined));
  }
  for (const std::string& folder : options.mask_roots)
    screen.roots_.push_back(TRY(root_to_mask(folder)));
  std::ranges::stable_sort(screen.roots_, std::greater(), &std::string::size);
  return screen;
}

Answer<> Screen::admit(std::string_view path, bool may_be_folder) const {
  const auto refused = [&](std::string_view fault) {
    return Failure(codes::kPathRefused, "the path ", quote(path), ' ', fault);
  };
  if (const auto fault = shape_fault(path, may_be_folder)) return refused(*fault);
  if (is_credential(path) && !(may_be_folder && grants_.screened_names)) {
    return refused("is credential-bearing").advise("Such paths are never served. Read another.");
  }
  if (generated_.matches(path)) {
    return refused("is generated").advise("Generated files are not served. Read their sources.");
  }
  if (holds_secret(path)) return Failure(codes::kCredentialIsolation, "a path holds a credential");
  return {};
}

bool Screen::is_credential(std::string_view path) const {
  return is_credential_path(path) || host_credentials_.matches(path);
}

bool Screen::excludes(std::string_view path) const {
  return (!grants_.screened_names && is_credential(path)) || generated_.matches(path) ||
         (!passes_any_bytes_ && !is_utf8(path));
}

PathSet Screen::select(std::span<const std::string> paths, bool are_pathspecs) const {
  const auto is_barred = [this](std::string_view folder) { return excludes(folder); };
  if (!are_pathspecs) return {paths, is_barred};
  std::vector<Pathspec> specs;
  for (const std::string& path : paths)
    specs.push_back(Pathspec::parse(path).take());  // Admission has checked it.
  return {std::move(specs), is_barred, [this](std::string_view path) {
            return excludes(path) || holds_secret(path) || holds_masked_root(path);
          }};
}

bool Screen::holds_secret(std::string_view text) const {
  return std::ranges::any_of(secrets_,
                             [text](const std::string& secret) { return contains(text, secret); });
}

bool Screen::withholds_for_its_form(std::string_view content) const {
  if (!has_utf16_mark(content)) return is_private_key(content);
  const std::optional<std::string> text = convert_to_utf8(content, "UTF-16");
  return text ? holds_secret(*text) || is_private_key(*text) : !secrets_.empty();
}

bool Screen::holds_masked_root(std::string_view text) const {
  return std::ranges::any_of(roots_,
                             [text](const std::string& root) { return contains(text, root); });
}

void Screen::mask_roots(std::string& text) const {
  for (const std::string& root : roots_) replace_all(text, root, kRootPlaceholder);
}

// Returns whether it had to replace bytes that are not UTF-8.
bool Screen::clean(std::string& text) const {
  mask_roots(text);
  return !passes_any_bytes_ && replace_invalid_utf8(text);
}

std::optional<ServedContent> Screen::content(std::string bytes) const {
  if (holds_secret(bytes)) return std::nullopt;
  const bool is_lossy = clean(bytes);
  return ServedContent{ServedText(std::move(bytes)), is_lossy};
}

std::optional<ServedText> Screen::text(std::string bytes) const {
  if (holds_secret(bytes)) return std::nullopt;
  clean(bytes);
  return ServedText(std::move(bytes));
}

std::optional<ServedText> Screen::path(std::string_view bytes) const {
  return excludes(bytes) ? std::nullopt : text(std::string(bytes));
}

// Roots are masked first, since redaction could change a part of one. Joining and dropping lines
// can put a secret or a root together, so both are looked for again afterwards.
std::optional<ServedProse> Screen::prose(std::string& bytes, const auto& redact) const {
  if (holds_secret(bytes)) return std::nullopt;
  mask_roots(bytes);
  Redacted redacted = redact(std::move(bytes));
  if (holds_secret(redacted.text)) return std::nullopt;
  clean(redacted.text);
  return ServedProse{ServedText(std::move(redacted.text)), redacted.changed};
}

std::optional<ServedProse> Screen::subject(std::string paragraph) const {
  if (!grants_.authors) return prose(paragraph, redact_subject);
  return prose(paragraph, [](std::string lines) {
    std::ranges::replace(lines, '\n', ' ');
    return Redacted{std::move(lines)};
  });
}

std::optional<ServedProse> Screen::body(std::string bytes) const {
  if (!grants_.authors) return prose(bytes, redact_body);
  return prose(bytes, [](std::string whole) { return Redacted{std::move(whole)}; });
}

std::string Screen::quote(std::string_view sent) const {
  constexpr size_t kMaxQuotedBytes = 200;
  const std::optional<std::string> served = unwrapped(text(std::string(sent)));
  if (!served) return "(withheld)";
  const std::string_view shown = utf8_prefix(*served, kMaxQuotedBytes);
  return concat('"', shown, shown.size() < served->size() ? "…\"" : "\"");
}

}  // namespace fossick
