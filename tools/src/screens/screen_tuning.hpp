// The times and counts of the screens, each with its reason.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>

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
/// In ems, with room for three digits.
inline constexpr float life_bar_width = 14;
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

/// What an arrow key skips in a replay.
inline constexpr std::uint32_t leap_seconds = 5;
/// Playing at full speed never skips more than this many seconds at once, so more is a seek.
inline constexpr std::uint32_t longest_hop_seconds = 2;
/// The window waits this long for a frame. That is enough for the next one, and a seek that takes longer is not felt.
inline constexpr std::chrono::milliseconds frame_patience{4};
/// While a replay runs, the simulated world may trail the picture by this many seconds and still be shown.
inline constexpr double stalest_world_seconds = 0.5;
/// After a stall of more seconds than this, a replay goes on from where it was.
inline constexpr double longest_replay_stall_seconds = 0.1;
/// Panels take two pictures to find their sizes.
inline constexpr int pictures_before_screenshot = 3;

/// More lines or contacts than this hide each other, and slow a software renderer. The nearest are kept.
inline constexpr std::size_t most_strokes = 16000;
/// More than this many are drawn thin, or they would run together.
inline constexpr std::size_t most_bold_strokes = 1000;
/// A shape with more triangles than this is outlined by its box.
inline constexpr std::size_t most_outlined_triangles = 256;
/// Those that are furthest apart. The list has them all.
inline constexpr std::size_t most_ghosts = 1000;
/// In metres and radians: twice what a motion track may round away.
inline constexpr double least_recorded_gap = 0.002;
inline constexpr double least_recorded_turn = 0.01;

}  // namespace pawl::app::tuning
