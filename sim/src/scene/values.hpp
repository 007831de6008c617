// From a key's value to Pawl's types. Every `convert` throws Mistake.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "pawl/sim/frame.hpp"
#include "scene/document.hpp"

namespace pawl::scene {

/// A value, and the key that it stands under.
struct Entry {
  std::string_view key;
  const Value& value;

  /// Throws "KEY CAUSE" for the value's line.
  [[noreturn]] void refuse(const std::string& cause) const;
  /// Throws "KEY must be WANTED, not WHAT IT IS".
  [[noreturn]] void refuse_type(std::string_view wanted) const;
  /// Of a list, each under the same key. `wanted` describes the list, should the value be something else.
  [[nodiscard]] std::vector<Entry> elements(std::string_view wanted) const;
};

void convert(const Entry& entry, bool& flag);
void convert(const Entry& entry, std::string& text);
void convert(const Entry& entry, std::uint32_t& whole);
void convert(const Entry& entry, std::uint64_t& whole);
void convert(const Entry& entry, double& number);
void convert(const Entry& entry, Fixed& number);
void convert(const Entry& entry, Scaled& number);
void convert(const Entry& entry, Vector3& vector);
void convert(const Entry& entry, ScaledVector3& vector);
/// From { axis = [x, y, z], degrees = d }.
void convert(const Entry& entry, Quaternion& rotation);
/// From [red, green, blue].
void convert(const Entry& entry, Colour& colour);
/// From letters, as in "xz".
void convert(const Entry& entry, AxisSet& axes);

/// One bit for each layer, from their numbers, as in [0, 3].
std::uint32_t layers_of(const Entry& entry);

template <class Type>
void convert(const Entry& entry, std::optional<Type>& optional) {
  convert(entry, optional.emplace());
}

}  // namespace pawl::scene
