// The only file that includes CLI11.
#include "app/command_line.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <charconv>

#include "app/files.hpp"
#include "sim/src/text/wording.hpp"

namespace pawl::app {
namespace {

std::string examples_of(const std::string& start, const std::vector<std::string>& lines, const std::string& scene) {
  std::string text = "Examples:";
  for (const std::string& line : lines) {
    text +=
        fmt::format("\n  {}{}{}", start, line.empty() ? "" : " ", CLI::detail::find_and_replace(line, "SCENE", scene));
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

/// In lines that fit a terminal.
std::string scenes_of(const AppDef& app) {
  constexpr std::size_t width = 80;
  std::string text = app.scenes.empty() ? "" : "\n\nScenes, of which the first is the default:\n ";
  for (const ShippedScene& scene : app.scenes) {
    const bool fits = text.size() - text.rfind('\n') + short_name(scene).size() < width;
    text += fmt::format("{} {}", fits ? "" : "\n ", short_name(scene));
  }
  return text;
}

/// `help` and `help COMMAND`, as other programs take them. CLI11 wants the last argument first.
std::vector<std::string> words_to_parse(std::vector<std::string> arguments) {
  if (!arguments.empty() && arguments.front() == "help") {
    arguments.erase(arguments.begin());
    arguments.emplace_back("--help");
  }
  return {arguments.rbegin(), arguments.rend()};
}

/// The nearest of the names if the word is a slip for one, or else all of them.
std::string choices_for(const std::string& word, const std::vector<std::string>& names) {
  const std::vector<std::string_view> valid(names.begin(), names.end());
  const std::string nearest = suggestion(word.substr(0, word.find('=')), valid);
  return nearest.empty() ? "; choose from " + one_of(valid) : nearest;
}

/// CLI11's own messages are terse, and list unexpected arguments backwards.
std::string explain_mistake(const CLI::App& root, const CLI::ParseError& error) {
  const std::vector<std::string> before = root.remaining();
  std::vector<std::string> names;
  if (root.get_subcommands().empty()) {
    for (const CLI::App* command : root.get_subcommands({})) {
      names.push_back(command->get_name());
    }
    return before.empty() ? error.what()
                          : fmt::format("unknown command '{}'{}", before[0], choices_for(before[0], names));
  }
  const CLI::App& command = *root.get_subcommands().front();
  if (!before.empty()) {
    return fmt::format("'{}' must come after the command, {}", before[0], command.get_name());
  }
  for (const CLI::Option* option : command.get_options(&CLI::Option::nonpositional)) {
    names.push_back(option->get_name());
  }
  const std::vector<std::string> extras = command.remaining();
  const auto is_option = [](const std::string& word) { return word.starts_with('-') && word != "--"; };
  if (const auto word = std::ranges::find_if(extras, is_option); word != extras.end()) {
    return fmt::format("{} has no option '{}'{}", command.get_name(), *word, choices_for(*word, names));
  }
  std::string cause = error.what();
  if (cause.ends_with(" missing")) {
    cause = cause.substr(0, cause.find(": ")) + " needs a value";
  } else if (cause.find("At Most 1") != std::string::npos) {
    cause = cause.substr(0, cause.find(": ")) + " is given more than once";
  } else if (dynamic_cast<const CLI::ExtrasError*>(&error) != nullptr && !extras.empty()) {
    cause = fmt::format("'{}' is one argument too many", extras.back());
  }
  return fmt::format("{}; `{} {} --help` has examples", cause, root.get_name(), command.get_name());
}

void check_path(const std::string& name, const std::string& given) {
  if (given.empty()) {
    throw InputError(name + " is empty");
  }
  if (given == "-") {
    throw InputError(name + " cannot be '-': no command uses standard input or output as a file");
  }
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
    check_path(name, given);
    target = given;
  });
}

Option Command::state_output(const std::string& name, std::string& target, const std::string& help) {
  return reader(name, "FILE", help, [&target, name](const std::string& given) {
    check_path(name, given);
    if (names_video(given) || names_picture(given)) {
      throw InputError(fmt::format("{} {}: this writes no video or picture; `render` makes those", name, given));
    }
    if (extension_of(given) == ".toml" || extension_of(given) == ".mech") {
      throw InputError(fmt::format("{} {}: that ending is for scenes, and this writes none", name, given));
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
    : name_(app.name),
      scene_(app.scenes.empty() ? "yard.toml" : short_name(app.scenes.front())),
      root_(std::make_unique<CLI::App>(app.summary, app.name)) {
  root_->set_version_flag("--version", version_of(app));
  add_json(*root_, request_);
  root_->require_subcommand(0, 1);
  root_->footer(examples_of(name_, {"demo", "host --players 2", "run --help"}, scene_) + scenes_of(app));
}

CommandLine::~CommandLine() = default;

Command CommandLine::add(const std::string& name, const std::string& summary,
                         const std::vector<std::string>& examples) {
  CLI::App& command = *root_->add_subcommand(name, summary);
  command.footer(examples_of(fmt::format("{} {}", name_, name), examples, scene_));
  return {command, request_};
}

std::optional<Request> CommandLine::read(const std::vector<std::string>& arguments) {
  // Only now, so that it comes last in each command's help.
  for (CLI::App* command : root_->get_subcommands([](CLI::App* /*command*/) { return true; })) {
    add_json(*command, request_);
  }
  try {
    root_->parse(words_to_parse(arguments));
  } catch (const CLI::Success& answer) {
    root_->exit(answer);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    throw InputError(explain_mistake(*root_, error));
  }
  return request_;
}

std::string CommandLine::help() const { return root_->help(); }

}  // namespace pawl::app
