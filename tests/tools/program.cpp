#include "tools/program.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <thread>

#include "pawl/replay/recording.hpp"

namespace pawl::test {
namespace {

std::string content_of(const std::filesystem::path& path) {
  std::ostringstream content;
  content << std::ifstream(path, std::ios::binary).rdbuf();
  return content.str();
}

[[noreturn]] void become(Arguments command, const std::filesystem::path& logs, const Environment& environment,
                         int input) {
  // So that nothing outlives a test that crashes.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  dup2(input, STDIN_FILENO);
  dup2(creat((logs.string() + ".out").c_str(), 0600), STDOUT_FILENO);
  dup2(creat((logs.string() + ".err").c_str(), 0600), STDERR_FILENO);
  std::filesystem::current_path(logs.parent_path());
  for (const auto& [name, value] : environment) {
    setenv(name.c_str(), value.c_str(), 1);
  }
  std::vector<char*> words(command.size() + 1);
  for (std::size_t word = 0; word < command.size(); ++word) {
    words[word] = command[word].data();
  }
  execvp(words[0], words.data());
  std::perror(words[0]);
  _exit(127);
}

}  // namespace

void wait_until(const std::function<bool()>& condition, const std::string& what) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(3);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) {
      throw std::runtime_error("gave up waiting for " + what);
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
}

std::string value_of(const std::string& json, const std::string& key) {
  const std::string label = '"' + key + "\":";
  const std::size_t found = json.find(label);
  if (found == std::string::npos) {
    return {};
  }
  const bool quoted = json[found + label.size()] == '"';
  const std::size_t start = found + label.size() + (quoted ? 1 : 0);
  return json.substr(start, json.find_first_of(quoted ? "\"" : ",}", start) - start);
}

Process::Process(const Arguments& command, const std::filesystem::path& logs, const Environment& environment)
    : logs_(logs.string()) {
  if (pipe2(input_.data(), O_CLOEXEC) != 0) {
    throw std::runtime_error("cannot make a pipe");
  }
  id_ = fork();
  if (id_ < 0) {
    throw std::runtime_error("cannot start " + command[0]);
  }
  if (id_ == 0) {
    become(command, logs, environment, input_[0]);
  }
}

Process::~Process() {
  close(input_[0]);
  close(input_[1]);
  if (!has_ended()) {
    signal(SIGKILL);
    waitpid(id_, nullptr, 0);
  }
}

void Process::signal(int number) const {
  if (!status_) {
    kill(id_, number);
  }
}

void Process::type(const std::string& line) const {
  const std::string text = line + '\n';
  EXPECT_EQ(::write(input_[1], text.data(), text.size()), std::ssize(text));
}

void Process::wait_for_error(const std::string& text) const {
  wait_until([&] { return errors().find(text) != std::string::npos; }, text);
}

bool Process::has_ended() {
  int result = 0;
  if (!status_ && waitpid(id_, &result, WNOHANG) == id_) {
    status_ = WIFEXITED(result) ? WEXITSTATUS(result) : -WTERMSIG(result);
  }
  return status_.has_value();
}

int Process::status() {
  wait_until([this] { return has_ended(); }, "a process to end");
  return *status_;
}

std::string Process::output() const { return content_of(logs_ + ".out"); }

std::string Process::errors() const { return content_of(logs_ + ".err"); }

std::string Process::line_with(const std::string& text) {
  std::string line;
  wait_until(
      [&] {
        const bool ended = has_ended();
        for (std::istringstream lines(output()); std::getline(lines, line) && !lines.eof();) {
          if (line.find(text) != std::string::npos) {
            return true;
          }
        }
        if (ended) {
          throw std::runtime_error("it ended without printing " + text + ": " + errors());
        }
        return false;
      },
      text);
  return line;
}

Program::Program() : executable(PAWL_PROGRAM) {
  std::string name = (std::filesystem::temp_directory_path() / "pawl-test-XXXXXX").string();
  if (mkdtemp(name.data()) == nullptr) {
    throw std::runtime_error("cannot make " + name);
  }
  folder_ = name;
  environment["XDG_DATA_HOME"] = path("data").string();
  environment["XDG_STATE_HOME"] = path("state").string();
}

Program::~Program() {
  processes_.clear();
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

Process& Program::start_other(const Arguments& command) {
  const std::filesystem::path logs = path("process" + std::to_string(processes_.size()));
  return *processes_.emplace_back(std::make_unique<Process>(command, logs, environment));
}

Process& Program::start(Arguments arguments) {
  arguments.emplace(arguments.begin(), executable);
  return start_other(arguments);
}

std::string Program::run(const Arguments& arguments) {
  Process& process = start(arguments);
  EXPECT_EQ(process.status(), 0) << process.errors();
  return process.output();
}

std::string Program::last_event(Arguments arguments) {
  arguments.emplace_back("--json");
  std::string last;
  std::istringstream lines(run(arguments));
  for (std::string line; std::getline(lines, line);) {
    EXPECT_THAT(line, testing::AllOf(testing::StartsWith(R"({"event":")"), testing::EndsWith("}")));
    last = line;
  }
  return last;
}

std::string Program::refusal(const Arguments& arguments, int status) {
  Process& process = start(arguments);
  EXPECT_EQ(process.status(), status) << process.errors();
  return process.errors();
}

void Program::write(const std::string& name, const std::string& content) const {
  std::ofstream(path(name), std::ios::binary) << content;
}

std::string Program::read(const std::string& name) const { return content_of(path(name)); }

void Program::write_yard() const {
  write("yard.toml", R"(
    body = [
      { name = "floor", type = "static", shape = { kind = "box", size = [400, 2, 400] }, position = [0, -1, 0] },
      { name = "crate", shape = { kind = "box", size = [1, 1, 1] }, position = [4, 2, 0], mass = 20 },
    ])");
}

void Program::wait_for_tick(const std::string& recording, std::uint64_t tick) const {
  wait_until(
      [&] {
        try {
          return Recording(path(recording)).info().last_tick >= tick;
        } catch (const Error&) {
          return false;
        }
      },
      recording + " to grow");
}

}  // namespace pawl::test
