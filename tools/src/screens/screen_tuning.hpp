// The times and counts of the screens, each with its reason.
#pragma once

#include <chrono>
#include <cstddef>

namespace pawl::app::tuning {

/// Enough to read a path.
inline constexpr std::chrono::seconds message_life{5};
/// In seconds. Enough to read a line of chat, or the first hint, while playing.
inline constexpr double notice_seconds = 12;
/// More would cover the game.
inline constexpr int most_notices = 6;
/// An evening's chat.
inline constexpr std::size_t longest_history = 500;
/// What Match::chat takes.
inline constexpr std::size_t longest_chat_line = 256;
/// For a path, an address or a password.
inline constexpr std::size_t longest_field = 1024;
inline constexpr std::size_t longest_settings = 65536;

/// In seconds. Shorter than the gap between two shots, so that each hit shows.
inline constexpr double hurt_flash_seconds = 0.45;
/// Below this share, life shows red.
inline constexpr float low_life = 0.3F;

/// Graphs span 20 s, and each point is the worst of its tenth of a second.
inline constexpr double graph_gap_seconds = 0.1;
inline constexpr std::size_t graph_points = 200;

/// The start screen is still, so it draws only this often, in seconds, once the user has been idle for as long.
inline constexpr float idle_picture_seconds = 0.6F;
inline constexpr std::chrono::milliseconds idle_nap{10};
/// The newest recordings that it lists, and how many files it looks through for them.
inline constexpr std::size_t most_recent_recordings = 50;
inline constexpr std::size_t most_searched_files = 20000;

}  // namespace pawl::app::tuning
