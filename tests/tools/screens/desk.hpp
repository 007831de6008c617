// The built program in a real window under Xvfb, worked by xdotool as a user would.
#pragma once

#include <csignal>
#include <sstream>

#include "tools/program.hpp"

namespace pawl::test {

class Desk : public Program {
 protected:
  Desk() : server_(start_other({"Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x720x24"})) {
    environment["DISPLAY"] = std::string(":").append(server_.line_with(""));
    environment["VK_INSTANCE_LAYERS"] = "VK_LAYER_KHRONOS_validation";
    environment["ALSOFT_DRIVERS"] = "null";
    write_yard();
    remember("");
  }

  void TearDown() override {
    for (const Process* window : windows_) {
      EXPECT_THAT(window->output() + window->errors(), testing::Not(testing::HasSubstr("Validation")));
    }
    // Given the chance, it removes its socket.
    server_.signal(SIGTERM);
    server_.status();
  }

  /// Writes the window's settings, with the quality that a test can afford.
  void remember(const std::string& lines) const {
    std::filesystem::create_directories(path("state/pawl"));
    write("state/pawl/settings.txt", lines + "quality = low\n");
  }

  /// Starts the program, and gives the keyboard to its window. Any validation message fails the test.
  Process& open(const Arguments& arguments) {
    Process& process = start(arguments);
    windows_.push_back(&process);
    act("search --sync --onlyvisible --name pawl windowfocus --sync");
    return process;
  }

  /// Runs xdotool with these words.
  void act(const std::string& words) {
    Arguments command{"xdotool"};
    std::istringstream stream(words);
    for (std::string word; stream >> word;) {
      command.push_back(word);
    }
    EXPECT_EQ(start_other(command).status(), 0) << words;
  }

 private:
  Process& server_;
  std::vector<const Process*> windows_;
};

}  // namespace pawl::test
