// How much work one thread takes at a time. None of these can change a result.
#pragma once

#include <cstddef>

namespace pawl::grains {

/// With fewer awake bodies, waking the threads and passing data between cores costs more than it saves.
inline constexpr std::size_t least_shared_bodies = 256;

// Each is worth a few microseconds, beside the tenth of one that it costs to claim.
inline constexpr std::size_t bodies = 64;
inline constexpr std::size_t searches = 16;
inline constexpr std::size_t pairs = 1'024;
inline constexpr std::size_t near_pairs = 64;
inline constexpr std::size_t contacts = 256;
inline constexpr std::size_t joints = 128;
inline constexpr std::size_t blocks_to_prepare = 4;
inline constexpr std::size_t blocks_to_solve = 8;
inline constexpr std::size_t joint_blocks = 4;
inline constexpr std::size_t packs = 512;
inline constexpr std::size_t copied_bytes = 32'768;

}  // namespace pawl::grains
