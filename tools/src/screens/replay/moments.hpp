// How a recording's events read.
#pragma once

#include <span>
#include <string>

#include "interface/theme.hpp"
#include "pawl/replay/moments.hpp"

namespace pawl::app {

/// Such as "ann died" or "<ann> hello".
std::string sentence_of(const Moment& moment);
ImU32 colour_of(Moment::Kind kind);
/// Such as "2:05.3", or "1:02:05.3".
std::string clock_text(TickNumber tick, std::uint32_t tick_rate);

/// Those from the first tick to the last, of moments that are in order.
std::span<const Moment> moments_within(std::span<const Moment> moments, TickNumber first, TickNumber last);

/// What was said and who came and went, as a player would have seen it at that tick, above the lowest `foot` pixels.
void show_recorded_chat(std::span<const Moment> moments, TickNumber tick, std::uint32_t tick_rate, float foot);

}  // namespace pawl::app
