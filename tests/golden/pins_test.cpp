#include "golden/pins.hpp"

#include <gtest/gtest.h>

#include "pawl/sim/error.hpp"

namespace pawl::golden {
namespace {

using Names = std::vector<std::string>;

std::string digits(char digit) {
  std::string text(16, digit);
  return text;
}

Pins two_cases() {
  const Pin pin{digits('0'), {digits('1'), digits('2'), digits('3'), digits('4')}};
  return {.physics_revision = 7, .cases = {{"cart", pin}, {"two words", pin}}};
}

TEST(Pins, ReadBackAsWritten) { EXPECT_EQ(parse_pins(format_pins(two_cases()), "file"), two_cases()); }

TEST(Pins, RefuseADamagedFile) {
  const std::string text = format_pins(two_cases());
  EXPECT_THROW(parse_pins("", "file"), InputError);
  EXPECT_THROW(parse_pins(text + "=======\n", "file"), InputError);
  EXPECT_THROW(parse_pins(text + text.substr(text.find(digits('0'))), "file"), InputError);
}

TEST(Pins, ChangeOnlyWithTheRecipeOrAHigherRevision) {
  for (const auto hash : {&Hashes::start, &Hashes::opening, &Hashes::ticks, &Hashes::end}) {
    Pins after = two_cases();
    after.cases["cart"].hashes.*hash = digits('f');
    EXPECT_EQ(unexplained_changes(two_cases(), after), Names{"cart"});

    after.physics_revision = 8;
    EXPECT_EQ(unexplained_changes(two_cases(), after), Names{});
    after.physics_revision = 6;
    EXPECT_EQ(unexplained_changes(two_cases(), after), Names{"cart"});

    after.physics_revision = 7;
    after.cases["two words"].recipe = digits('e');
    EXPECT_EQ(unexplained_changes(two_cases(), after), Names{"cart"});
    after.cases["cart"].recipe = digits('e');
    EXPECT_EQ(unexplained_changes(two_cases(), after), Names{});
  }
}

TEST(Pins, ComeAndGoFreely) {
  Pins after = two_cases();
  after.cases.erase("cart");
  after.cases["new"] = {digits('0'), {digits('a'), digits('b'), digits('c'), digits('d')}};
  EXPECT_EQ(unexplained_changes(two_cases(), after), Names{});
}

}  // namespace
}  // namespace pawl::golden
