#include "text/report.hpp"

#include <fmt/core.h>

#include <cmath>
#include <cstdio>

#include "text/escape.hpp"

namespace pawl::app {
namespace {

void write_line(std::FILE* stream, std::string line) {
  line += '\n';
  std::fputs(line.c_str(), stream);
  std::fflush(stream);
}

std::string json_number(double value) { return std::isfinite(value) ? fmt::format("{:.9f}", value) : "null"; }

}  // namespace

JsonEvent::JsonEvent(std::string_view kind) { text("event", kind); }

JsonEvent& JsonEvent::text(std::string_view key, std::string_view value) { return add(key, for_json(value)); }

JsonEvent& JsonEvent::texts(std::string_view key, std::span<const std::string> values) {
  std::string list;
  for (const std::string& value : values) {
    list += fmt::format("{}{}", list.empty() ? "" : ",", for_json(value));
  }
  return add(key, fmt::format("[{}]", list));
}

JsonEvent& JsonEvent::count(std::string_view key, std::optional<std::uint64_t> value) {
  return add(key, value ? std::to_string(*value) : "null");
}

JsonEvent& JsonEvent::number(std::string_view key, std::optional<double> value) {
  return add(key, value ? json_number(*value) : "null");
}

JsonEvent& JsonEvent::number(std::string_view key, Fixed value) { return add(key, to_string(value)); }

JsonEvent& JsonEvent::numbers(std::string_view key, std::span<const std::string> names, std::span<const Fixed> values) {
  std::string members;
  for (std::size_t place = 0; place < names.size(); ++place) {
    members += fmt::format("{}{}:{}", place == 0 ? "" : ",", for_json(names[place]), to_string(values[place]));
  }
  return add(key, "{" + members + "}");
}

JsonEvent& JsonEvent::numbers(std::string_view key, std::span<const double> values) {
  std::string list;
  for (const double value : values) {
    list += (list.empty() ? "" : ",") + json_number(value);
  }
  return add(key, fmt::format("[{}]", list));
}

JsonEvent& JsonEvent::integers(std::string_view key, std::span<const std::int32_t> values) {
  std::string list;
  for (const std::int32_t value : values) {
    list += fmt::format("{}{}", list.empty() ? "" : ",", value);
  }
  return add(key, "[" + list + "]");
}

JsonEvent& JsonEvent::flag(std::string_view key, bool value) { return add(key, value ? "true" : "false"); }

JsonEvent& JsonEvent::add(std::string_view key, std::string_view json) {
  members_ += fmt::format("{}{}:{}", members_.empty() ? "" : ",", for_json(key), json);
  return *this;
}

JsonEvent finished_event(TickNumber tick, Hash hash) {
  return JsonEvent("finished").count("tick", tick).text("hash", to_string(hash));
}

std::string describe_state(TickNumber tick, Hash hash) {
  return fmt::format("tick {}, hash {}", tick, to_string(hash));
}

void Report::say(const JsonEvent& event, std::string_view line) const {
  say(event);
  say(line);
}

void Report::say(const JsonEvent& event) const {
  if (json_) {
    write_line(stdout, event.line());
  }
}

void Report::say(std::string_view line) const {
  if (!json_) {
    write_line(stdout, for_terminal(line));
  }
}

void Report::warn(std::string_view message) const { write_line(stderr, program_ + ": " + for_terminal(message)); }

}  // namespace pawl::app
