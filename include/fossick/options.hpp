// How a host sets up a reader. docs/configuration.md has the names that files and flags use.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace fossick {

struct Limits {
  uint64_t log_max_entries = 50;
  uint64_t response_max_bytes = 32'768;  // Of a page's JSON. At most tool_output_cap_bytes.
  uint64_t tool_output_cap_bytes = 32'768;
  uint64_t paths_max_per_call = 64;
  uint64_t cursors_max_per_tool_set = 256;
  uint64_t revision_min_hex_chars = 7;
  uint64_t blame_max_lines = 2'000;
  uint64_t pickaxe_max_commits_scanned = 1'000;
  uint64_t search_max_windows_per_call = 100;
  uint64_t search_needle_max_bytes = 256;
  uint64_t timeout_ms = 30'000;
  uint64_t output_max_bytes = uint64_t{64} << 20;   // Of a file that is shown, blamed or diffed.
  uint64_t object_max_bytes = uint64_t{512} << 20;  // Of any object that is inflated.
  uint64_t cache_max_bytes = uint64_t{96} << 20;
  uint64_t max_tool_calls = UINT64_MAX;

  // Of each bound source.
  uint64_t extraction_max_original_bytes = uint64_t{32} << 20;
  uint64_t extraction_max_derivative_bytes = uint64_t{32} << 20;
  uint64_t extraction_max_spans = 200'000;
  uint64_t extraction_max_span_bytes = 16'384;
  // A step may read the ceiling, or the share of the model's window if that is less.
  uint64_t read_response_ceiling_bytes = 262'144;
  double read_input_window_share = 0.15;
  uint64_t input_window_tokens = UINT64_MAX;
  uint64_t context_reserve_tokens = 1'024;
  uint64_t claim_min_words = 4;
};

struct Options {
  // A checkout, a folder inside one, a linked worktree, a submodule or a bare repository.
  std::string repository = ".";

  // The pin: a branch, a tag or a hex id, perhaps with ~N or ^N. Tools can read it and its
  // ancestors.
  std::string revision = "HEAD";
  // More tips whose ancestors can be read.
  std::vector<std::string> also_revisions;
  std::optional<bool> all_tags;
  // Reads the pin, the tags and the shallow cuts again before each call that has no cursor.
  std::optional<bool> follow;

  // If any are given, a gitfile, commondir or alternate that leads outside them fails the open.
  std::vector<std::string> allowed_roots;

  // The host's own credentials, each of 8 bytes or more. Nothing that holds one is served.
  std::vector<std::string> secrets;
  // Folders of the host. Each is served as <host-root> wherever it occurs in text.
  std::vector<std::string> mask_roots;
  // Patterns that extend the list of credential paths, and that replace the list of generated ones.
  std::vector<std::string> credential_paths;
  std::optional<std::vector<std::string>> generated_paths;

  // The tools to grant, without their prefix. All, if absent.
  std::optional<std::vector<std::string>> tools;
  std::string tool_prefix;

  // Makes the cursors of searches the same in every reader. Random, if empty.
  std::string cursor_key;
  // A file to which each call appends one line of JSON.
  std::string record;

  // Files of the pin, and ranges FROM..TO, to bind as evidence. If any fails, so does the open.
  std::vector<std::string> sources;
  std::vector<std::string> changes;
  // If any are given, sources and changes must lie in these folders.
  std::vector<std::string> read_scope;
  // The path of libpdfium.so, which binds PDFs. By default, the one that pip installed beside us.
  std::string pdfium_library;

  // Lets read_history read history.md, which lies outside the pin.
  bool journal = false;
  // A folder of journals that other machines have shared, and a journal for use without a project.
  std::string journal_library;
  std::string fallback_journal;
  // The folder of an embedding model. By default, the one that fossick-get-model has filled.
  // Without one, read_history searches by words.
  std::string model;
  // A folder outside the repository for the history index and the embeddings. By default the first
  // lies in the user's cache, and the second die with the reader.
  std::string index_dir;

  // 0 means the usable cores, at most 8. 1 starts no thread. Never changes an answer.
  unsigned threads = 0;
  Limits limits;

  // Files to bind by their lines, whatever their names.
  std::vector<std::string> text_sources;

  // Turns on `all_tags`, `follow` and the next six, unless they are set, and serves generated
  // paths.
  bool live = false;
  std::optional<bool> all_branches;    // Local and remote-tracking branches join the scope.
  std::optional<bool> revision_names;  // Tools take names such as `main~2`.
  std::optional<bool> authors;         // Commits say who wrote them, and messages stay whole.
  std::optional<bool> work_tree;       // Uncommitted work can be read.
  std::optional<bool> attributes;      // `.gitattributes` count where they run nothing.
  std::optional<bool> screened_names;  // Credential files are listed, without their content.
  // Every answer is that of a clone which holds only the scope. Not with `live`.
  bool sealed = false;
  std::string page_format;  // "json", the default, or "text".
  bool index = true;        // Uses a history index if there is one. Never changes an answer.
};

}  // namespace fossick
