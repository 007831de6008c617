#pragma once

#include <map>
#include <optional>

#include "app/files.hpp"
#include "app/options.hpp"
#include "pawl/sim/simulation.hpp"

namespace pawl::app {

/// `--trace`: a CSV row for each named body on each tick. With no path it does nothing.
class Trace {
 public:
  explicit Trace(const TraceOptions& options);

  [[nodiscard]] bool is_due(TickNumber tick) const { return file_ && tick % options_.every == 0; }
  void write(const Simulation& simulation);
  /// For a tick that is due.
  void write(TickNumber tick, std::span<const Marker> markers);
  /// Warns of names in `--only` that no body had. Players join late, so that cannot be known at the start.
  void finish(const Report& report);

 private:
  bool wants(const std::string& name);
  [[nodiscard]] bool was_seen(const std::string& name) const;

  TraceOptions options_;
  std::optional<OutputFile> file_;
  /// The names asked for, and whether each has been met.
  std::map<std::string, bool> seen_;
};

}  // namespace pawl::app
