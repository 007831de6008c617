// Each command declares its summary, examples and options in the file of its name.
#pragma once

#include "app/command_line.hpp"
#include "app/context.hpp"
#include "app/options.hpp"

namespace pawl::app {

void add_demo_command(CommandLine& line);
void add_play_command(CommandLine& line);
void add_host_command(CommandLine& line);
void add_join_command(CommandLine& line);
void add_replay_command(CommandLine& line);
void add_verify_command(CommandLine& line);
void add_edit_commands(CommandLine& line);
void add_diff_command(CommandLine& line);
void add_test_command(CommandLine& line);
void add_run_command(CommandLine& line);
void add_info_command(CommandLine& line);
void add_render_command(CommandLine& line);
void add_ode_command(CommandLine& line);
void add_bench_command(CommandLine& line);

/// In the order of the help.
inline void add_commands(CommandLine& line) {
  add_demo_command(line);
  add_play_command(line);
  add_host_command(line);
  add_join_command(line);
  add_replay_command(line);
  add_verify_command(line);
  add_edit_commands(line);
  add_diff_command(line);
  add_test_command(line);
  add_run_command(line);
  add_info_command(line);
  add_render_command(line);
  add_ode_command(line);
  add_bench_command(line);
}

/// What the program does with no arguments. None where no window can be opened: it then prints its help.
std::optional<Status> open_start_screen(const Context& context);

/// Runs a command as if the arguments had been typed after the program's name. It reports failure by throwing.
Status run_command(detail::SizedGame game, const AppDef& app, const std::string& program_path,
                   const std::vector<std::string>& arguments);

}  // namespace pawl::app
