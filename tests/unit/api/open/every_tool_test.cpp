// What must hold of every tool. The cases come from the tool list and from each tool's arguments,
// so a new tool or argument is tested without a line here.
#include <malloc.h>

#include <map>
#include <ranges>

#include "api/call/admission.hpp"
#include "api/call/schema.hpp"
#include "api/open/open_session.hpp"
#include "unit/drawn_history.hpp"

namespace fossick {

void PrintTo(const Tool* tool, std::ostream* out) { *out << tool->name; }  // NOLINT(*-naming)

namespace {

constexpr std::string_view kSecret = "needle-in-a-secret";
constexpr std::string_view kRoot = "/srv/needle-in-a-root";

// Everything that a repository can say holds the secret or the root somewhere.
const DrawnHistory& history() {
  static const DrawnHistory history = [] {
    Drawing drawing;
    std::string notes;
    for (size_t i = 0; i < 40; ++i) {
      append(notes, "The needle is in line ", i, " of ", kRoot, ".\n\n");
      drawing.push_back({concat('c', i), i == 0 ? "" : concat('c', i - 1), {{"notes.md", notes}}});
    }
    std::vector<DrawnFile> files = {{"notes.md", notes + lines_about("needle", 200)},
                                    {"leak.md", concat("Harmless.\n\nneedle ", kSecret, '\n')},
                                    {concat("folder/", kSecret), "needle\n"},
                                    {concat("folder", kRoot), "needle\n"},
                                    {"folder/.env", "needle=in-a-credential-file\n"}};
    for (size_t i = 0; i < 600; ++i)
      files.push_back({concat("folder/a-file-with-a-long-name-", i), concat("needle ", i, '\n')});
    drawing.push_back({std::string(kSecret), "c39", {{"notes.md", notes + "needle\n"}}});
    drawing.push_back({"tip", std::string(kSecret), std::move(files)});
    return DrawnHistory(drawing);
  }();
  static const Rows tagged = history.git(
      concat("tag v-", kSecret, " tip; for n in $(seq 0 39); do git tag v$n c$n; done; echo"));
  static const Rows checked_out = history.git(
      "worktree add --quiet --detach checkout tip; cd checkout; cp -r folder new; rm -r folder/s*; "
      "for file in folder/needle* folder/.env folder/*-1? leak.md; do echo more >>$file; done; "
      "echo");
  return history;
}

std::unique_ptr<Session> open_history(size_t page_bytes = kMiB) {
  auto session = must(
      open_session({.repository = history().path() + "/checkout",
                    .revision = "tip",
                    .secrets = {std::string(kSecret)},
                    .mask_roots = {std::string(kRoot)},
                    .cursor_key = "key",
                    .sources = {"notes.md", "leak.md"},
                    .threads = 1,
                    .limits = {.response_max_bytes = page_bytes, .tool_output_cap_bytes = kMiB},
                    .work_tree = true}));
  EXPECT_TRUE(begin_run(*session).ok());
  EXPECT_TRUE(must(session->evidence())->preload().ok());
  return session;
}

// A value that the history makes interesting, or null if none is known.
Json sample_of(const BoundArgument& argument, Session& session) {
  const Json binding = must(Json::parse(must(session.evidence())->binding()));
  const std::string_view source =
      binding["sources"].get<Json::Array>()->front()["representationId"].text();
  if (argument.name == "representationId") return source;
  if (argument.name == "entry_id") return "head";
  if (argument.name == "spanIds") return Json::Array{concat(source, ".1")};
  switch (argument.kind) {
    case ArgumentKind::kFile:
      return "notes.md";
    case ArgumentKind::kPath:
      return "folder";
    case ArgumentKind::kPaths:
      return Json::Array{"folder", "leak.md"};
    case ArgumentKind::kNeedle:
      return "needle";
    case ArgumentKind::kText:
      return argument.is_required ? "The needle is in a line." : Json();
    case ArgumentKind::kFlag:
      return true;
    case ArgumentKind::kChoice:
      return split(argument.choices, ' ').back();
    default:
      return {};
  }
}

// The required arguments alone, and with each other one. Only requests that are served are kept.
std::vector<Json> requests_of(const Tool& tool) {
  const auto session = open_history();
  const auto arguments = tool.arguments({});
  Json required = Json::Object();
  for (const BoundArgument& argument : arguments->all()) {
    if (argument.is_required) required.add(argument.name, sample_of(argument, *session));
  }
  std::vector<Json> requests = {required};
  for (const BoundArgument& argument : arguments->all()) {
    const Json sample = sample_of(argument, *session);
    if (!argument.is_required && !sample.is_null())
      requests.push_back(Json(required).add(argument.name, sample));
  }
  std::erase_if(requests, [&](const Json& request) {
    return session->call(tool, request).refusal.has_value();
  });
  EXPECT_FALSE(requests.empty()) << "sample_of() knows no request that this tool serves";
  return requests;
}

std::vector<Reply> all_pages(Session& session, const Tool& tool, const Json& request) {
  std::vector<Reply> pages = {session.call(tool, request)};
  while (pages.back().continuation() && pages.size() < 10'000)
    pages.push_back(session.call(tool, Json().add("cursor", pages.back().continuation().value())));
  return pages;
}

// Joins all the strings that have one key, each followed by `separator`.
// NOLINTNEXTLINE(misc-no-recursion)
void gather_texts(const Json& value, const std::string& key, std::string_view separator,
                  std::map<std::string, std::string>& texts) {
  if (!value.text().empty()) append(texts[key], value.text(), separator);
  if (const auto* items = value.get<Json::Array>()) {
    for (const Json& item : *items) gather_texts(item, key, separator, texts);
  } else if (const auto* members = value.get<Json::Object>()) {
    for (const auto& [name, member] : *members) gather_texts(member, name, separator, texts);
  }
}

class EveryTool : public testing::TestWithParam<const Tool*> {
 protected:
  static const Tool& tool() { return *GetParam(); }
};

TEST_P(EveryTool, ServesNoSecretRootOrCredentialFile) {
  const auto session = open_history();
  for (const Json& request : requests_of(tool())) {
    for (const Reply& page : all_pages(*session, tool(), request)) {
      for (const std::string_view hidden :
           {kSecret, kRoot, std::string_view("in-a-credential-file")})
        ASSERT_FALSE((page.text + page.citation.json()).contains(hidden)) << request.dump();
    }
  }
}

TEST_P(EveryTool, KeepsPagesWithinTheBoundAndRepeatsThem) {
  constexpr size_t kPageBytes = 2000;
  for (const Json& request : requests_of(tool())) {
    const auto session = open_history(kPageBytes);
    const std::vector<Reply> pages = all_pages(*session, tool(), request);
    const std::vector<Reply> elsewhere = all_pages(*open_history(kPageBytes), tool(), request);
    ASSERT_TRUE(std::ranges::equal(pages, elsewhere, {}, &Reply::text, &Reply::text))
        << request.dump();
    ASSERT_FALSE(pages.back().continuation());
    for (const Reply& page : pages | std::views::reverse) {
      ASSERT_FALSE(page.refusal) << page.text;
      ASSERT_LE(page.text.size(), kPageBytes);
      if (!page.citation.cursor) continue;
      ASSERT_EQ(session->call(tool(), Json().add("cursor", *page.citation.cursor)).text, page.text);
    }
  }
}

TEST_P(EveryTool, ServesOnSmallPagesAllThatItDoesOnLargeOnes) {
  if (!tool().has_pages) GTEST_SKIP();
  for (const Json& request : requests_of(tool())) {
    // Its listings are previews, which shrink with the page. Only an entry comes in pages.
    if (tool().name == "read_history" && request["entry_id"].is_null()) continue;
    std::map<std::string, std::string> paged;
    for (const Reply& page : all_pages(*open_history(2000), tool(), request))
      gather_texts(must(Json::parse(page.text)), "", "", paged);
    for (const Reply& page : all_pages(*open_history(), tool(), request)) {
      std::map<std::string, std::string> whole;
      gather_texts(must(Json::parse(page.text)), "", "\n", whole);
      whole.erase("nextCursor");
      for (const auto& [key, text] : whole) {
        for (const std::string_view line : split(text, '\n'))
          ASSERT_TRUE(paged[key].contains(line)) << line << " of " << request.dump();
      }
    }
  }
}

TEST_P(EveryTool, ListsEachArgumentInItsSchemaAndChecksItsType) {
  const auto session = open_history();
  const Json schema = input_schema(tool(), session->screen().grants());
  for (const auto arguments = tool().arguments({});
       const BoundArgument& argument : arguments->all()) {
    std::string_view inner = argument.name;
    const std::string_view outer = take_until(inner, '.');
    const Json& group = schema["properties"][outer];
    const Json& property = inner.empty() ? group : group["properties"][inner];
    const bool is_listed =
        !argument.is_unlisted && argument.need.is_met_by(session->screen().grants());
    EXPECT_EQ(!property["description"].text().empty(), is_listed) << argument.name;

    const Json wrong = Json().add(outer, inner.empty() ? Json(1.5) : Json().add(inner, 1.5));
    const Refusal refusal = session->call(tool(), wrong).refusal.value();
    EXPECT_EQ(refusal.code, codes::kArgumentsInvalid.name);
    EXPECT_TRUE(refusal.message.contains(argument.name)) << refusal.message;
  }
}

TEST_P(EveryTool, WritesTheArgumentsThatItReads) {
  const Screen screen = must(Screen::create({}));
  for (const Json& request : requests_of(tool())) {
    const auto arguments = tool().arguments({});
    size_t filler = 0;
    ASSERT_TRUE(read_arguments(*arguments, request, screen, Caller::kHost, filler).ok());
    const Json written = write_arguments(*arguments);
    for (const auto& [name, value] : *request.get<Json::Object>()) EXPECT_EQ(written[name], value);
  }
}

TEST_P(EveryTool, DeclaresEveryKeyOfItsPages) {
  JsonShape::Records records;
  JsonShape shape(records);
  const Json name = tool().page_shape(shape);
  const Json::Array& declared = *records.at(std::string(name.text())).get<Json::Array>();
  for (const Json& request : requests_of(tool())) {
    const Json page = must(Json::parse(open_history()->call(tool(), request).text));
    for (const auto& member : *page.get<Json::Object>()) {
      EXPECT_TRUE(std::ranges::contains(declared, member.first, [](const Json& each) {
        return each["key"].text();
      })) << member.first;
    }
  }
}

size_t heap_in_use() {
  const auto usage = mallinfo2();
  return usage.uordblks + usage.hblkhd;
}

TEST_P(EveryTool, CountsTheMemoryThatItsQueryHolds) {
  constexpr size_t kSlack = 12 * kKiB;
  if (heap_in_use() == 0) GTEST_SKIP() << "a sanitizer has replaced the allocator";
  for (const Json& request : requests_of(tool())) {
    const auto session = open_history();
    ObjectReader reader = session->reader();
    Call call = session->host_call(reader);
    auto arguments = tool().arguments({});
    size_t filler = 0;
    ASSERT_TRUE(read_arguments(*arguments, request, session->screen(), Caller::kHost, filler).ok());
    Cursors cursors("key", 1);
    const Cursor cursor = admit_call(call, tool(), std::move(arguments), 1, cursors, [] {
                            return std::string();
                          }).take();
    std::unique_ptr<Query> query = tool().open(call, cursor.resolved->arguments).take();
    Reply reply;
    ASSERT_TRUE(query->fill(call, *cursor.resolved->arguments, {}, reply).ok());

    const size_t counted = query->memory();
    const size_t before = heap_in_use();
    query.reset();
    const size_t freed = before - std::min(before, heap_in_use());
    EXPECT_LE(freed, counted * 3 / 2 + kSlack) << request.dump();
  }
}

INSTANTIATE_TEST_SUITE_P(Listed, EveryTool, testing::ValuesIn(all_tools()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace fossick
