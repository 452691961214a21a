#include "api/tools/history/shared_arguments.hpp"

namespace fossick {

void describe_range(Arguments& arguments, CommitRange& range) {
  arguments.revision(range.from, {.name = "range.from",
                                  .help = "Commit id; it and its ancestors are left out.",
                                  .help_with_names = "Left out, with its ancestors."});
  arguments.revision(range.to,
                     {.name = "range.to", .help = "Commit id or \"head\".", .fallback = "head"});
}

void describe_style(Arguments& arguments, ChangeStyle& style) {
  arguments.choice(style.whitespace, unlisted("whitespace", "all amount ends"));
  arguments.flag(style.names_only, unlisted("namesOnly"));
  arguments.flag(style.details, unlisted("details"));
  arguments.flag(style.quotes_all_but_ascii, unlisted("quotesAllButAscii"));
  arguments.flag(style.as_text, unlisted("asText"));
  arguments.number(style.rename_score, unlisted("renameScore"));
  arguments.texts(style.prefixes, unlisted("prefixes"));
  arguments.text(style.relative_to, unlisted("relativeTo"));
}

void describe_walk(Arguments& arguments, WalkOptions& walk, bool lists_commits) {
  arguments.flag(walk.all, {"all", "Start at every tip.", "--all"});
  arguments.choice(walk.merges, {.name = "merges",
                                 .help = "Which merges.",
                                 .flags = "--no-merges",
                                 .flag_help = "Leave out merges",
                                 .flag_value = "none",
                                 .choices = "none only"});
  arguments.needle(walk.author, {.name = "author",
                                 .help = "Text in name or email.",
                                 .flags = "--author",
                                 .need = kNeedsAuthors});
  arguments.choices(walk.status, kStatus);
  arguments.live_flag(walk.renames, kRenames);
  arguments.flag(walk.regex, kRegex);
  arguments.flag(walk.ignore_case, kIgnoreCase);
  arguments.live_flag(walk.glob, kGlob);
  if (lists_commits) {
    arguments.flag(walk.reverse, {"reverse", "Oldest first.", "--reverse"});
    arguments.choices(walk.include, {.name = "include",
                                     .help = "Add these to each commit.",
                                     .flags = "--include",
                                     .choices = "body changes patch refs committer"});
  }
  arguments.texts(walk.revisions, unlisted("revisions"));
  arguments.flag(walk.no_walk, unlisted("noWalk"));
  arguments.choice(walk.order, unlisted("order", "topo date walk"));
  arguments.flag(walk.stops_at_since, unlisted("stopsAtSince"));
  arguments.needle(walk.committer,
                   {.name = "committer", .is_unlisted = true, .need = kNeedsAuthors});
  arguments.flag(walk.inverts_message, unlisted("invertsMessage"));
  arguments.number(walk.skip, unlisted("skip"));
  arguments.number(walk.context, unlisted("context"));
  describe_style(arguments, walk.style);
  arguments.flag(walk.stored, unlisted("stored"));
  arguments.flag(walk.without_people, unlisted("withoutPeople"));
  arguments.number(walk.take, unlisted("take"));
  arguments.flag(walk.ids_only, unlisted("idsOnly"));
  arguments.flag(walk.full_history, unlisted("fullHistory"));
  arguments.flag(walk.keeps_merges, unlisted("keepsMerges"));
  arguments.number(walk.min_parents, unlisted("minParents"));
  arguments.number(walk.max_parents, unlisted("maxParents"));
  arguments.texts(walk.more_messages, unlisted("moreMessages"));
  arguments.text(walk.mailmap, unlisted("mailmap"));
}

Answer<Pattern> compile_pattern(std::string_view argument, const std::string& text,
                                Pattern::Syntax syntax) {
  Result<Pattern> pattern = Pattern::compile(text, syntax);
  if (pattern.ok()) return pattern.take();
  return Failure(codes::kArgumentsInvalid, "the argument ", argument,
                 " is no regular expression: ", pattern.error().message())
      .advise("Use RE2's syntax, which has no back-references and no look-around.");
}

}  // namespace fossick
