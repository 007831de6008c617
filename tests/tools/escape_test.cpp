#include "text/escape.hpp"

#include <gtest/gtest.h>

#include "text/report.hpp"

namespace pawl::app {
namespace {

TEST(Escape, OrdinaryTextIsLeftAlone) {
  const std::string name = "Zoë 東京 🎲";
  EXPECT_EQ(for_terminal(name), name);
  EXPECT_EQ(for_csv(name), name);
  EXPECT_EQ(for_json(name), '"' + name + '"');
  EXPECT_EQ(for_shell("./build/bin/pawl"), "./build/bin/pawl");
}

TEST(Escape, NothingCanSteerATerminal) {
  EXPECT_EQ(for_terminal("\x1b[2J\r\n\x7f"), R"(\x1b[2J\x0d\x0a\x7f)");
  EXPECT_EQ(for_terminal(std::string(1, '\0')), R"(\x00)");
  EXPECT_EQ(for_terminal("\xc2\x9b"), R"(\xc2\x9b)");
  EXPECT_EQ(for_terminal(std::string{'\xe2', '\x80', '\xae'}), R"(\xe2\x80\xae)");
}

TEST(Escape, BytesThatAreNotUtf8AreSpelledOut) {
  EXPECT_EQ(for_terminal("\x9b"), R"(\x9b)");
  EXPECT_EQ(for_terminal("\xc0\x9b"), R"(\xc0\x9b)");
  EXPECT_EQ(for_terminal("\xed\xa0\x80"), R"(\xed\xa0\x80)");
  EXPECT_EQ(for_terminal("\xf4\x90\x80\x80"), R"(\xf4\x90\x80\x80)");
  EXPECT_EQ(for_terminal("x\xe6\x9d"), R"(x\xe6\x9d)");
  EXPECT_EQ(for_terminal("\xe6xy"), R"(\xe6xy)");
}

TEST(Escape, JsonStringsCannotBeLeft) { EXPECT_EQ(for_json("\",\\\n\x1b\xff"), R"("\",\\\u000a\u001b\ufffd")"); }

TEST(Escape, CsvFieldsStayOneCellOfText) {
  EXPECT_EQ(for_csv(R"(a,"b")"), R"("a,""b""")");
  EXPECT_EQ(for_csv("two\nlines"), R"(two\x0alines)");
  EXPECT_EQ(for_csv("=1+1"), "'=1+1");
  EXPECT_EQ(for_csv(" @sum(1,2)"), R"x("' @sum(1,2)")x");
  EXPECT_EQ(for_csv("left-wall"), "left-wall");
  EXPECT_EQ(for_csv(" "), " ");
}

TEST(Escape, ShellWordsStayOneWord) {
  EXPECT_EQ(for_shell("it's $HOME"), R"('it'\''s $HOME')");
  EXPECT_EQ(for_shell(""), "''");
}

TEST(JsonEvent, HoldsEachKindOfValue) {
  const std::vector<std::string> names{"", "b"};
  EXPECT_EQ(JsonEvent("e").count("n", 3).count("none", {}).number("x", 0.25).flag("f", true).texts("t", names).line(),
            R"({"event":"e","n":3,"none":null,"x":0.250000000,"f":true,"t":["","b"]})");
}

}  // namespace
}  // namespace pawl::app
