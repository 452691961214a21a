#include "api/screen/screen.hpp"

#include "api/screen/served.hpp"
#include "fossick/tools/tags.hpp"
#include "unit/support.hpp"

namespace fossick {
namespace {

template <class Value>
constexpr bool kCanName =
    requires(Served<TagEntry> entry, Value value) { entry[&TagEntry::name] = value; };

static_assert(kCanName<ServedText> && kCanName<std::optional<ServedText>>);
static_assert(!kCanName<std::string> && !kCanName<std::string_view> && !kCanName<const char*>);
static_assert(!kCanName<std::optional<std::string>> && !kCanName<std::optional<std::string_view>>);
static_assert(!Servable<TagEntry> && !Servable<std::vector<std::string>> && !Servable<char>);
static_assert(!std::is_constructible_v<ServedText, std::string>);
static_assert(!std::is_constructible_v<Served<TagEntry>, TagEntry>);

Screen make_screen() {
  return Screen::create({.secrets = {"hunter2-hunter2", "two lines\nof secret"},
                         .mask_roots = {"/srv/host", "/srv/host/inner/"}})
      .take();
}

TEST(Screen, WithholdsTextThatHoldsASecret) {
  const Screen screen = make_screen();
  EXPECT_FALSE(screen.text("a hunter2-hunter2 b"));
  EXPECT_FALSE(screen.content("hunter2-hunter2"));
  EXPECT_EQ(*screen.text("hunter2-hunter").value(), "hunter2-hunter");
  EXPECT_EQ(screen.quote("hunter2-hunter2"), "(withheld)");
}

TEST(Screen, MasksTheLongestRoot) {
  EXPECT_EQ(*make_screen().text("/srv/host/inner/a /srv/host/b").value(),
            "<host-root>/a <host-root>/b");
}

TEST(Screen, SaysWhenItReplacesBytes) {
  const ServedContent served = make_screen().content("caf\xe9").value();
  EXPECT_EQ(*served.text, "caf\uFFFD");
  EXPECT_TRUE(served.is_lossy);
  EXPECT_FALSE(make_screen().content("café").value().is_lossy);
}

TEST(Screen, WithholdsCredentialAndGeneratedPaths) {
  const Screen screen = make_screen();
  for (const char* path : {".env", "a/.ssh/config", "node_modules/x.js", "build/x", "caf\xe9"})
    EXPECT_FALSE(screen.path(path)) << path;
  for (const char* path : {".env.example", "src/build/x", "build"})
    EXPECT_TRUE(screen.path(path)) << path;
}

TEST(Screen, RefusesPathsThatAreNotPlain) {
  const Screen screen = make_screen();
  for (const char* path : {"/etc/passwd", "~/x", "a//b", "a/../b", "./a", "a/", ".env"})
    EXPECT_FALSE(screen.admit(path, false).ok()) << path;
  EXPECT_TRUE(screen.admit("a/", true).ok());
}

TEST(Screen, RedactsPeopleInMessages) {
  const ServedProse body =
      make_screen().body("Ask a@example.com.\n\nSigned-off-by: A <a@example.com>\n").value();
  EXPECT_EQ(*body.text, "Ask <email>.");
  EXPECT_TRUE(body.is_redacted);
}

TEST(Screen, FindsASecretThatRedactionPutsTogether) {
  const Screen screen = make_screen();
  EXPECT_FALSE(screen.subject("two lines of secret"));
  EXPECT_FALSE(screen.body("two lines\nSigned-off-by: A <a@example.com>\nof secret"));
}

TEST(Screen, ServesNoSecretOrRootOfRandomText) {
  const Screen screen = Screen::create({.secrets = {"abababab"}, .mask_roots = {"/a/b"}}).take();
  Dice dice;
  for (int round = 0; round < 5000; ++round) {
    const std::string stored = dice.text(dice.below(40), "ababab/\xff");
    const std::optional<ServedText> served = screen.text(stored);
    ASSERT_EQ(served.has_value(), !stored.contains("abababab")) << stored;
    const std::string text = *served.value_or("");
    ASSERT_FALSE(text.contains("/a/b") || text.contains('\xff')) << stored;
  }
}

TEST(ServedText, GivesOnlyPartsOfItself) {
  const ServedText text = "one two";
  EXPECT_EQ(*text.part(std::string_view(*text).substr(4)), "two");
  EXPECT_DEATH(text.part("elsewhere"), "");
}

}  // namespace
}  // namespace fossick
