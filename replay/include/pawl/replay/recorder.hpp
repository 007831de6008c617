// Writes a match to a file as it happens. docs/recording-format.md gives the format.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string_view>

#include "pawl/sim/simulation.hpp"

namespace pawl {

/// Hands each second of match time to the operating system, so a killed process loses no more than that.
/// A failure to write throws InputError, naming the file and the cause. What was written stays readable, and the
/// recorder then ignores further calls, so a match may carry on without it.
class Recorder {
 public:
  /// Starts from this state, at any tick. Nothing is ever overwritten: an earlier recording at the path is renamed
  /// (see `set_aside`), and any other file with content is refused.
  Recorder(const std::filesystem::path& path, const Simulation& first);
  Recorder(Recorder&& other) noexcept;
  Recorder& operator=(Recorder&& other) noexcept;
  /// Writes what is pending. Without `finish`, the file reads as cut short.
  ~Recorder();

  /// Throws what the constructor is expected to, but changes nothing: for refusing a path before a match starts.
  static void check_path(const std::filesystem::path& path);

  /// Call it after every step, with the tick taken and the state that it led to.
  void record(const Tick& tick, const Simulation& result);
  /// Stores a line of chat at the last recorded state, and writes it at once. Keeps 1,024 bytes of each text.
  void chat(std::string_view name, std::string_view text);
  /// Goes on from a state that the recorded ones do not lead to. Those from its tick onwards no longer count, and
  /// neither do those from `first_wrong` onwards. The reason is a word or two for people, such as "repair".
  void restart(const Simulation& state, std::string_view reason, std::optional<TickNumber> first_wrong = {});
  /// Marks the recording complete and closes it. Later calls do nothing.
  void finish();

  /// The new name of the recording that was at the path, such as "match.1.replay". Tell the user.
  [[nodiscard]] const std::optional<std::filesystem::path>& set_aside() const;

 private:
  class Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace pawl
