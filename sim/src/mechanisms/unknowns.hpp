#pragma once

#include <map>

#include "mechanisms/program.hpp"
#include "mechanisms/script.hpp"

namespace pawl::mechanisms {

/// A script's unknowns. One is a scalar unless its uses make it a vector.
struct Unknowns {
  /// By the terms that name them. Each `_` has its own number.
  std::map<TermIndex, std::uint32_t> numbers{};
  std::map<std::string_view, std::uint32_t> names{};
  std::vector<bool> is_vector{};
};

/// Throws Mistake.
Unknowns find_unknowns(const Script& script, std::span<const Thing> things);

/// Null if there is none.
const Thing* find_thing(std::span<const Thing> things, std::string_view name);
const Thing::Member* find_member(const Thing& thing, std::string_view name);
/// "; did you mean 'Crank'?", or nothing.
std::string suggest_thing(std::span<const Thing> things, std::string_view name);
/// Throws Mistake, with a suggestion.
[[noreturn]] void refuse_thing(std::span<const Thing> things, std::string_view name, Place place);

}  // namespace pawl::mechanisms
