#pragma once

#include <cstdint>
#include <exception>
#include <string>

#include "pawl/app/app.hpp"
#include "text/report.hpp"

namespace pawl::app {

/// The program's exit status.
enum class Status : std::uint8_t { success = 0, check_failed = 1, bad_input = 2, network = 3, interrupted = 130 };

Status status_of(const std::exception& error);

/// What every command is given.
struct Context {
  const Game& game;
  const AppDef& app;
  /// As the user typed it.
  std::string program_path;
  Execution execution;
  /// How many share a step: those of `execution.threads`, or 1.
  std::uint32_t threads;
  Report report;
  /// The same game, for a sync test.
  detail::SizedGame sized_game = game;
  /// A window starts with its sound off.
  bool muted = false;
};

}  // namespace pawl::app
