#include "screens/replay/moments.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "screens/panels/widgets.hpp"
#include "screens/screen_tuning.hpp"

namespace pawl::app {

std::string sentence_of(const Moment& moment) {
  switch (moment.kind) {
    case Moment::Kind::joined:
      return moment.name + " joined";
    case Moment::Kind::left:
      return moment.name + " left";
    case Moment::Kind::chat:
      return fmt::format("<{}> {}", moment.name, moment.text);
    case Moment::Kind::death:
      return moment.name.empty() ? "A death" : moment.name + " died";
    case Moment::Kind::blast:
      return "An explosion";
    case Moment::Kind::restart:
      break;
  }
  return "Restarted from a snapshot: " + moment.text;
}

ImU32 colour_of(Moment::Kind kind) {
  // In the order of the kinds.
  constexpr std::array colours{ink::good, ink::faint, ink::text, ink::bad, ink::warning, ink::accent};
  return colours.at(static_cast<std::size_t>(kind));
}

std::string clock_text(TickNumber tick, std::uint32_t tick_rate) {
  const TickNumber seconds = tick / tick_rate;
  const std::string minutes =
      seconds < 3600 ? std::to_string(seconds / 60) : fmt::format("{}:{:02}", seconds / 3600, seconds / 60 % 60);
  return fmt::format("{}:{:02}.{}", minutes, seconds % 60, tick % tick_rate * 10 / tick_rate);
}

std::span<const Moment> moments_within(std::span<const Moment> moments, TickNumber first, TickNumber last) {
  const auto begin = std::ranges::lower_bound(moments, first, {}, &Moment::tick);
  return {begin, std::ranges::upper_bound(begin, moments.end(), last, {}, &Moment::tick)};
}

void show_recorded_chat(std::span<const Moment> moments, TickNumber tick, std::uint32_t tick_rate, float foot) {
  const auto life = static_cast<TickNumber>(tuning::notice_seconds * tick_rate);
  const std::span<const Moment> recent = moments_within(moments, tick - std::min(tick, life), tick);
  ImVec2 corner{em(0.7F), ImGui::GetIO().DisplaySize.y - foot - em(0.7F)};
  int shown = 0;
  for (auto moment = recent.rbegin(); moment != recent.rend() && shown < tuning::most_notices; ++moment) {
    // The scene itself shows those two.
    if (moment->kind != Moment::Kind::death && moment->kind != Moment::Kind::blast) {
      render::show_caption(sentence_of(*moment), corner, {0, 1},
                           moment->kind == Moment::Kind::chat ? ink::text : ink::notice);
      corner.y -= em(1.6F);
      ++shown;
    }
  }
}

}  // namespace pawl::app
