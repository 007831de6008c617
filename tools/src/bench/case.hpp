// What a case of `pawl bench` is given, and what it gives back. The table of cases is in commands/bench.cpp.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "bench/timing.hpp"
#include "pawl/sim/game.hpp"

namespace pawl::bench {

inline constexpr std::uint32_t default_steps = 300;

struct Setup {
  const Game& game;
  std::function<World()> default_scene{};
  Execution execution{};
  /// How many the execution has.
  std::uint32_t threads = 1;
  /// If the user chose.
  std::optional<std::uint32_t> steps{};
  /// Where a case repeats its run, the quickest counts.
  std::uint32_t runs = 1;
};

struct Figure {
  /// The JSON key, and with spaces for underscores the column's heading. It names the unit.
  std::string_view key{};
  /// A count, a measure or a literal; or nothing, if this machine cannot tell.
  std::variant<std::monostate, std::uint64_t, double, std::string_view> value{};
};

using Row = std::vector<Figure>;

struct Result {
  /// All have the same keys.
  std::vector<Row> rows{};
  std::vector<Phase> phases{};
};

}  // namespace pawl::bench
