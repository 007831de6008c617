// The options that several commands share. docs/commands.md explains each.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "pawl/sim/basics.hpp"

namespace pawl::app {

struct LocalOptions {
  /// Empty for the default.
  std::string scene{};
  std::uint32_t bots = 0;
  std::uint64_t seed = 1;
  std::string record{};
  /// The tick at which to take over, if the scene is a recording.
  std::optional<TickNumber> from{};
  /// A snapshot file for the last state.
  std::string save{};
};

struct TraceOptions {
  std::string path{};
  /// Each is a name, or names with commas between them.
  std::vector<std::string> only{};
  std::uint64_t every = 1;
};

struct PeerOptions {
  std::string bind{};
  std::optional<std::string> name{};
  std::vector<std::string> guests{};
  std::optional<std::string> password{};
  std::string password_file{};
  bool headless = false;
  bool bot = false;
  bool spectate = false;
  bool unready = false;
  std::uint64_t seed = 1;
  std::string record{};
  std::optional<TickNumber> corrupt_at{};
};

struct Size {
  std::uint32_t width = 1280;
  std::uint32_t height = 720;
};

class Command;

void add_scene(Command& command, std::string& scene);
void add_take_over(Command& command, std::optional<TickNumber>& from);
void add_save(Command& command, std::string& path);
void add_seed(Command& command, std::uint64_t& seed);
/// With `--seed`.
void add_bots(Command& command, LocalOptions& options, std::uint64_t most);
void add_record(Command& command, std::string& path);
void add_trace(Command& command, TraceOptions& options);
void add_peer(Command& command, PeerOptions& options);
void add_sync_test(Command& command, bool& sync_test);
void add_size(Command& command, Size& size);

}  // namespace pawl::app
