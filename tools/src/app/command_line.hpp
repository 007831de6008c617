// How commands declare their options. CLI11 is behind this, in one file, because it is slow to compile.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "app/context.hpp"

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
class Option;
}  // namespace CLI

namespace pawl::app {

struct Range {
  std::uint64_t least = 0;
  std::uint64_t most = std::numeric_limits<std::uint64_t>::max();
};

/// Only decimal digits. None for anything else, and outside the range.
std::optional<std::uint64_t> whole_number(std::string_view text, Range range);

/// An option that has been declared. Each rule returns it again, so that rules chain.
class Option {
 public:
  explicit Option(CLI::Option* option) : option_(option) {}

  Option required();
  Option needs(Option other);
  Option excludes(Option other);
  /// It may be given again, and the last one counts.
  Option take_last();

 private:
  CLI::Option* option_;
};

/// What the user asked for.
struct Request {
  /// Empty if no command was named. It reports failure by throwing.
  std::function<Status(const Context&)> execute{};
  bool json = false;
  std::uint32_t threads = 1;
  bool muted = false;
};

/// Declares one command's options. A name without dashes is positional, and `type` stands for the value in the help.
class Command {
 public:
  Command(CLI::App& command, Request& request) : command_(command), request_(request) {}

  /// Returns the options that `execute` will be given, for the calls below to fill.
  template <class Options>
  Options& executes(Status (*execute)(const Context&, const Options&)) {
    const auto options = std::make_shared<Options>();
    when_chosen([options, execute](const Context& context) { return execute(context, *options); });
    return *options;
  }

  Option flag(const std::string& name, bool& target, const std::string& help);
  /// A file, or another name that cannot be empty or "-".
  Option path(const std::string& name, const std::string& type, std::string& target, const std::string& help);
  /// A recording or a snapshot to write, which must not be named as another kind of file.
  Option state_output(const std::string& name, std::string& target, const std::string& help);
  /// Any text, into a string or an optional one.
  template <class Text>
  Option text(const std::string& name, const std::string& type, Text& target, const std::string& help) {
    return reader(name, type, help, [&target](const std::string& given) { target = given; });
  }
  /// An option that may be repeated, or all the remaining arguments.
  Option list(const std::string& name, const std::string& type, std::vector<std::string>& target,
              const std::string& help);
  /// The range must fit the target.
  template <class Number>
  Option number(const std::string& name, Number& target, const std::string& help, Range range = {}) {
    return whole(name, help, range, [&target](std::uint64_t value) { target = static_cast<Number>(value); });
  }
  template <class Number>
  Option number(const std::string& name, std::optional<Number>& target, const std::string& help, Range range = {}) {
    return whole(name, help, range, [&target](std::uint64_t value) { target = static_cast<Number>(value); });
  }
  /// `read` throws InputError for a bad value.
  Option reader(const std::string& name, const std::string& type, const std::string& help,
                const std::function<void(const std::string&)>& read);
  /// Adds `--threads`, which reaches the command in its context.
  Option simulates();
  /// Adds `--mute`, likewise.
  Option sounds();

 private:
  void when_chosen(const std::function<Status(const Context&)>& execute);
  Option whole(const std::string& name, const std::string& help, Range range,
               const std::function<void(std::uint64_t)>& store);

  CLI::App& command_;
  Request& request_;
};

class CommandLine {
 public:
  explicit CommandLine(const AppDef& app);
  CommandLine(const CommandLine&) = delete;
  CommandLine& operator=(const CommandLine&) = delete;
  ~CommandLine();

  /// Each example is what follows the command's name, with SCENE for the default scene. Every command takes `--json`
  /// and `--help`.
  Command add(const std::string& name, const std::string& summary, const std::vector<std::string>& examples);

  /// The arguments after the program's name. None if they asked for help or the version, which has then been printed.
  /// Throws InputError.
  std::optional<Request> read(const std::vector<std::string>& arguments);
  [[nodiscard]] std::string help() const;

 private:
  std::string name_;
  std::string scene_;
  std::unique_ptr<CLI::App> root_;
  Request request_;
};

}  // namespace pawl::app
