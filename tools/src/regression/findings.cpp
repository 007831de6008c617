#include "regression/findings.hpp"

#include <fmt/core.h>

namespace pawl::app {
namespace {

std::string source_sentence(const Divergence& divergence) {
  switch (divergence.source) {
    case Divergence::Source::simulation:
      return "That is from re-simulation, which reproduces both.";
    case Divergence::Source::keyframe:
      return fmt::format("That is from the keyframe of tick {}.", divergence.source_tick);
    case Divergence::Source::motion:
      return fmt::format("That is from the motion tracks at tick {}, to about a millimetre.", divergence.source_tick);
    case Divergence::Source::hashes:
      break;
  }
  return "That is from the stored hashes: no keyframe or motion track tells more.";
}

JsonEvent& add_difference(JsonEvent& event, const Difference& difference) {
  return event.text("body", difference.body)
      .text("field", difference.field)
      .text("first", difference.first_value)
      .text("second", difference.second_value);
}

}  // namespace

std::string place_of(const Divergence& divergence) {
  const std::string& body = divergence.difference.body;
  return fmt::format("tick {}{}", divergence.tick, body.empty() ? "" : ", in body '" + body + "'");
}

std::vector<std::string> details_of(const Divergence& divergence) {
  std::vector<std::string> lines{to_string(divergence.difference), source_sentence(divergence)};
  if (!divergence.obstacle.empty()) {
    lines.push_back("Re-simulation failed: " + divergence.obstacle);
  }
  if (divergence.other_bodies > 0) {
    lines.push_back(
        fmt::format("Other bodies that differ at tick {}: {}.", divergence.source_tick, divergence.other_bodies));
  } else if (divergence.difference.body.empty()) {
    lines.emplace_back(divergence.obstacle.empty() ? "No body ever differs." : "No body was seen to differ.");
  }
  if (divergence.hash_tick != divergence.tick) {
    lines.push_back(fmt::format("Other state differs earlier, from tick {}.", divergence.hash_tick));
  }
  return lines;
}

std::string sentence_of(const InputDifference& inputs) {
  const std::string seat = inputs.seat ? fmt::format("seat {}, ", static_cast<int>(*inputs.seat)) : "";
  return fmt::format("The inputs first differ in the step from tick {}: {}{}.", inputs.tick, seat, inputs.part);
}

JsonEvent& add_keys(JsonEvent& event, const Divergence& divergence) {
  return add_difference(event.count("tick", divergence.tick), divergence.difference)
      .text("source", to_string(divergence.source))
      .count("source_tick", divergence.source_tick)
      .count("hash_tick", divergence.hash_tick)
      .count("other_bodies", divergence.other_bodies);
}

JsonEvent& add_keys(JsonEvent& event, const SyncFault& fault) {
  return add_difference(event.count("tick", fault.tick), fault.difference)
      .text("cause", to_string(fault.cause))
      .texts("suspects", fault.suspects);
}

void print_fault(const Report& report, const SyncFault& fault) {
  JsonEvent event("sync_fault");
  report.say(add_keys(event, fault));
  for (const std::string& line : explain(fault)) {
    report.warn(line);
  }
}

}  // namespace pawl::app
