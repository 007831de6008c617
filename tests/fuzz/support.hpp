// What several targets share.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "pawl/sim/simulation.hpp"

namespace pawl::fuzz {

/// Throws what no target catches.
void require(bool holds, const char* otherwise);

inline std::size_t below(Random& random, std::size_t bound) { return static_cast<std::size_t>(random.below(bound)); }

template <class List>
auto& one_of(Random& random, List& list) {
  return list[below(random, list.size())];
}

/// A value at which arithmetic or a range check is apt to go wrong.
std::uint64_t edge_value(Random& random);
/// Takes some place as the start of a LEB128 number, and puts an edge or a near value there. Few changes of one byte
/// would make a large one.
void change_a_number(Bytes& bytes, Random& random);

/// Empty, and this process's own. It goes when the process ends.
std::filesystem::path scratch_folder();
Bytes read_whole(const std::filesystem::path& path);
void write_whole(const std::filesystem::path& path, ByteView bytes);
/// Those in or below a folder of the source tree, in order.
std::vector<std::filesystem::path> project_files(const char* folder, const char* extension);

/// Everybody in it presses buttons at random.
Tick busy_tick(const Simulation& simulation, Random& random);

}  // namespace pawl::fuzz
