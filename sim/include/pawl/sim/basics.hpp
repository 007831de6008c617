// Small types that every part of Pawl shares.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace pawl {

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;

/// State n is what n steps make of the first state; tick n leads from state n to state n + 1.
using TickNumber = std::uint64_t;

enum class Hash : std::uint64_t {};

/// Sixteen hexadecimal digits.
std::string to_string(Hash hash);

/// Raised by every change that alters a golden hash. Builds that differ here cannot share a match.
extern const std::uint32_t physics_revision;

/// Such as "0.1.0".
std::string_view program_version();

}  // namespace pawl
