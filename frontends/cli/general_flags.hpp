// The flags that are not one command's.
#pragma once

#include <array>

#include "frontends/cli/flags.hpp"

namespace fossick {

// git takes these only before the command. Under the name fossick, they may also follow it.
inline constexpr auto kGeneralFlags = std::to_array<Flag>({
    {"-C", "DIR", "Work as if started in DIR"},
    {"-c", "NAME=VALUE", "Use one of git's settings"},
    {"--git-dir", "DIR", "As GIT_DIR"},
    {"--work-tree", "DIR", "As GIT_WORK_TREE"},
    {"--literal-pathspecs", "", "Paths have no wildcards"},
    {"-P,--no-pager", "", "Always so"},
    {"--no-optional-locks", "", "Always so"},
    {"--no-replace-objects", "", "Always so"},
    {"--no-lazy-fetch", "", "Always so"},
    {"-v,--version", "", "Print the version"},
    {"-h,--help", "", "Print the help"},
});

inline constexpr auto kReaderFlags = std::to_array<Flag>({
    {"--revision", "REV", "The pin: tools read it and its ancestors (HEAD)", "revision"},
    {"--also-revision", "REV...", "Admit another tip and its ancestors", "alsoRevisions"},
    {"--all-tags", "", "Admit every tag and its ancestors", "allTags"},
    {"--live", "", "Grant branches, names, authors and uncommitted work", "live"},
    {"--pinned", "", "Grant none of those", "live", "false"},
    {"--sealed", "", "Answer as a clone of only the scope would", "sealed"},
    {"--all-branches", "", "Admit every branch and its ancestors", "allBranches"},
    {"--revision-names", "", "Let tools take names such as main~2", "revisionNames"},
    {"--authors", "", "Say who wrote each commit", "authors"},
    {"--work-tree-reads", "", "Read uncommitted work", "workTree"},
    {"--attributes", "", "Obey .gitattributes where they run nothing", "attributes"},
    {"--screened-names", "", "List credential files by name", "screenedNames"},
    {"--text", "", "Serve pages as text in place of JSON", "pageFormat", "text"},
    {"--allow-root", "DIR...", "Let gitfiles and alternates lead only there", "allowedRoots"},
    {"--mask-root", "DIR", "Serve this text as <host-root>"},
    {"--keep-generated", "", "Serve node_modules, build and the like", "generatedPaths", "[]"},
    {"--tools", "A,B...", "Grant only these tools", "tools"},
    {"--tool-prefix", "P", "Put P before each tool's name", "toolPrefix"},
    {"--record", "FILE", "Append a line of JSON for each call", "record"},
    {"--source", "PATH...", "Bind this tracked file as evidence", "sources"},
    {"--text-source", "PATH...", "Bind this file by its lines, whatever its name", "textSources"},
    {"--change", "FROM..TO...", "Bind the diff of this range as evidence", "changes"},
    {"--read-scope", "DIR...", "Bind only what lies in these folders", "readScope"},
    {"--pdfium-library", "FILE", "The libpdfium.so that reads PDFs", "pdfiumLibrary"},
    {"--journal", "", "Let read_history read history.md", "journal"},
    {"--model", "DIR", "Search entries by meaning, with this model", "model"},
    {"--index-dir", "DIR", "Keep the index and the embeddings here", "indexDir"},
    {"--no-index", "", "Use no history index", "index", "false"},
    {"--threads", "N", "Threads for one call (usable cores, at most 8)", "threads"},
    {"--secret-env", "VARIABLE", "Serve nothing that holds this variable's value"},
    {"--limit", "NAME=VALUE", "Set a limit; `doctor --limits` lists them"},
    {"--config", "FILE", "Read options from a JSON object; flags win"},
    {"--json", "", "Print each page as one line of JSON"},
    {"--color", "always|never|auto", "Colour the output"},
});

inline constexpr std::array<FlagGroup, 2> kGeneralGroups = {
    {{"Before the command", kGeneralFlags}, {"Options", kReaderFlags, true}}};

inline constexpr auto kColourFlags = std::to_array<Flag>({
    {"--color", "[always|never|auto]", "Colour the output"},
    {"--no-color", "", "Do not"},
});
inline constexpr FlagGroup kColourGroup{"Colour", kColourFlags};

}  // namespace fossick
