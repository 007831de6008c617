// The pinned hashes, as hashes.txt holds them, and the rule for changing them.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace pawl::golden {

/// Each is sixteen hexadecimal digits.
struct Hashes {
  /// Of the bytes of the first snapshot.
  std::string start{};
  /// Of the state's hash after every tick of the opening, and of the whole run.
  std::string opening{};
  std::string ticks{};
  /// Of the bytes of the last snapshot.
  std::string end{};

  friend bool operator==(const Hashes&, const Hashes&) = default;
};

struct Pin {
  /// A hash of everything but the physics that the outcome depends on.
  std::string recipe{};
  Hashes hashes{};

  friend bool operator==(const Pin&, const Pin&) = default;
};

struct Pins {
  std::uint32_t physics_revision = 0;
  std::map<std::string, Pin> cases{};

  friend bool operator==(const Pins&, const Pins&) = default;
};

/// Throws InputError, as "FILE:LINE: cause".
Pins parse_pins(const std::string& text, const std::string& file);
std::string format_pins(const Pins& pins);

/// The cases whose hashes differ, although neither their recipe has changed nor the physics revision risen.
std::vector<std::string> unexplained_changes(const Pins& before, const Pins& after);

}  // namespace pawl::golden
