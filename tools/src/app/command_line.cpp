// The only file that includes CLI11.
#include "app/command_line.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <charconv>

namespace pawl::app {
namespace {

std::string examples_of(const std::string& start, const std::vector<std::string>& lines) {
  std::string text = "Examples:";
  for (const std::string& line : lines) {
    text += fmt::format("\n  {}{}{}", start, line.empty() ? "" : " ", line);
  }
  return text;
}

std::string version_of(const AppDef& app) {
  if (app.version.empty()) {
    return fmt::format("pawl {} (physics revision {})", program_version(), physics_revision);
  }
  return fmt::format("{} {} (pawl {}, physics revision {})", app.name, app.version, program_version(),
                     physics_revision);
}

void add_json(CLI::App& command, Request& request) { command.add_flag("--json", request.json, "Print JSON Lines"); }

}  // namespace

// CLI11's own reading takes 010 for 8, and wraps -1 round.
std::optional<std::uint64_t> whole_number(std::string_view text, Range range) {
  std::uint64_t value = 0;
  const char* begin = std::to_address(text.begin());
  const char* end = std::to_address(text.end());
  const auto [stop, error] = std::from_chars(begin, end, value);
  const bool valid = error == std::errc{} && stop == end && value >= range.least && value <= range.most;
  return valid ? std::optional(value) : std::nullopt;
}

Option Option::required() { return Option(option_->required()); }

Option Option::needs(Option other) { return Option(option_->needs(other.option_)); }

Option Option::excludes(Option other) { return Option(option_->excludes(other.option_)); }

Option Option::take_last() { return Option(option_->take_last()); }

Option Command::flag(const std::string& name, bool& target, const std::string& help) {
  return Option(command_.add_flag(name, target, help));
}

Option Command::path(const std::string& name, const std::string& type, std::string& target, const std::string& help) {
  return reader(name, type, help, [&target, name](const std::string& given) {
    if (given.empty()) {
      throw InputError(name + " is empty");
    }
    if (given == "-") {
      throw InputError(name + " cannot be '-': no command uses standard input or output as a file");
    }
    target = given;
  });
}

Option Command::list(const std::string& name, const std::string& type, std::vector<std::string>& target,
                     const std::string& help) {
  CLI::Option* option = command_.add_option(name, target, help)->type_name(type);
  return Option(option->get_positional() ? option : option->allow_extra_args(false));
}

Option Command::reader(const std::string& name, const std::string& type, const std::string& help,
                       const std::function<void(const std::string&)>& read) {
  return Option(command_.add_option_function<std::string>(name, read, help)->type_name(type));
}

Option Command::simulates() {
  return number("--threads", request_.threads, "Share each step among N threads (default 1); the result is the same",
                {1, max_threads});
}

Option Command::sounds() { return flag("--mute", request_.muted, "Start the window with its sound off"); }

void Command::when_chosen(const std::function<Status(const Context&)>& execute) {
  command_.callback([&request = request_, execute] { request.execute = execute; });
}

Option Command::whole(const std::string& name, const std::string& help, Range range,
                      const std::function<void(std::uint64_t)>& store) {
  return reader(name, "N", help, [store, name, range](const std::string& given) {
    const auto value = whole_number(given, range);
    if (!value) {
      const std::string top = range.most == Range{}.most ? "upwards" : fmt::format("to {}", range.most);
      throw InputError(fmt::format("{} takes a whole number from {} {}, not '{}'", name, range.least, top, given));
    }
    store(*value);
  });
}

CommandLine::CommandLine(const AppDef& app)
    : name_(app.name), root_(std::make_unique<CLI::App>(app.summary, app.name)) {
  root_->set_version_flag("--version", version_of(app));
  add_json(*root_, request_);
  root_->require_subcommand(0, 1);
  root_->footer(examples_of(name_, {"demo", "host --players 2", "run --help"}));
}

CommandLine::~CommandLine() = default;

Command CommandLine::add(const std::string& name, const std::string& summary,
                         const std::vector<std::string>& examples) {
  CLI::App& command = *root_->add_subcommand(name, summary);
  command.footer(examples_of(fmt::format("{} {}", name_, name), examples));
  return {command, request_};
}

std::optional<Request> CommandLine::read(const std::vector<std::string>& arguments) {
  // Only now, so that it comes last in each command's help.
  for (CLI::App* command : root_->get_subcommands([](CLI::App* /*command*/) { return true; })) {
    add_json(*command, request_);
  }
  try {
    root_->parse(std::vector<std::string>(arguments.rbegin(), arguments.rend()));
  } catch (const CLI::Success& answer) {
    root_->exit(answer);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    throw InputError(fmt::format("{}. {}", error.what(), choices()));
  }
  return request_;
}

std::string CommandLine::help() const { return root_->help(); }

/// What would have been valid.
std::string CommandLine::choices() const {
  const CLI::App& root = *root_;
  std::string names;
  const auto chosen = root.get_subcommands();
  if (chosen.empty()) {
    for (const CLI::App* command : root.get_subcommands({})) {
      names += fmt::format(" {}", command->get_name());
    }
    return "The commands are:" + names;
  }
  for (const CLI::Option* option : chosen.front()->get_options()) {
    names += fmt::format(" {}", option->get_name());
  }
  return fmt::format("{} {} takes:{}", name_, chosen.front()->get_name(), names);
}

}  // namespace pawl::app
