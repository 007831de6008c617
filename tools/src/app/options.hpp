// What the command line can ask for. docs/commands.md explains each option.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "pawl/sim/basics.hpp"

namespace pawl::app {

struct LocalOptions {
  /// Empty for the default.
  std::string scene{};
  std::uint32_t bots = 0;
  std::uint64_t seed = 1;
  std::string record{};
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

struct RunOptions {
  LocalOptions local{};
  TickNumber ticks = 600;
  TraceOptions trace{};
};

struct PlayOptions {
  LocalOptions local{};
  std::optional<TickNumber> ticks{};
};

struct HostOptions {
  std::string scene{};
  std::vector<std::string> next_scenes{};
  bool repeat = false;
  PeerOptions peer{};
  std::optional<std::uint16_t> port{};
  std::uint32_t players = 1;
  std::optional<std::uint32_t> max_players{};
  std::optional<TickNumber> ticks{};
  bool strict = false;
  bool stand_ins = false;
};

struct JoinOptions {
  std::string address{};
  PeerOptions peer{};
};

struct ReplayOptions {
  std::string file{};
  bool headless = false;
  std::optional<TickNumber> from{};
  std::optional<TickNumber> to{};
  TraceOptions trace{};
};

struct VerifyOptions {
  std::vector<std::string> files{};
};

struct InfoOptions {
  std::string file{};
};

struct RenderOptions {
  /// Its scene may be a recording.
  LocalOptions local{};
  std::optional<TickNumber> tick{};
  Size size{};
  std::string out{};
};

/// Times and values are expressions.
struct OdeOptions {
  std::vector<std::string> equations{};
  std::vector<std::string> init{};
  std::vector<std::string> exact{};
  std::string from = "0";
  std::string until{};
  std::optional<std::string> dt{};
  std::string method = "rk4";
  std::uint64_t every = 1;
  bool csv = false;
  bool convergence = false;
  std::uint32_t halvings = 5;
  std::string plot{};
};

struct BenchOptions {
  std::vector<std::string> cases{};
  std::optional<std::uint32_t> steps{};
  std::optional<std::uint32_t> runs{};
};

struct DemoOptions {
  bool headless = false;
  std::optional<TickNumber> ticks{};
  std::uint64_t seed = 1;
  std::string out{};
};

using Command = std::variant<RunOptions, PlayOptions, HostOptions, JoinOptions, ReplayOptions, VerifyOptions,
                             InfoOptions, RenderOptions, OdeOptions, BenchOptions, DemoOptions>;

}  // namespace pawl::app
