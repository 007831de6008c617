#include "app/trace.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/src/scene/accents.hpp"
#include "text/escape.hpp"

namespace pawl::app {
namespace {

std::vector<std::string> split_at_commas(std::string_view list) {
  std::vector<std::string> names;
  for (std::size_t start = 0; start < list.size();) {
    const std::size_t end = std::min(list.find(',', start), list.size());
    names.emplace_back(list.substr(start, end - start));
    start = end + 1;
  }
  return names;
}

Marker marker_of(const World& world, BodyId body) {
  return {world.name(body), world.pose(body), world.velocity(body), world.angular_velocity(body), world.is_awake(body)};
}

std::string row(TickNumber tick, const Marker& marker) {
  const auto& [name, pose, v, w, awake] = marker;
  const auto [p, q] = pose;
  std::string text = fmt::format("{},{}", tick, for_csv(name));
  for (const Fixed value : {p.x, p.y, p.z, q.x, q.y, q.z, q.w, v.x, v.y, v.z, w.x, w.y, w.z}) {
    text += ',';
    text += to_string(value);
  }
  return text + (awake ? ",1\n" : ",0\n");
}

}  // namespace

Trace::Trace(const TraceOptions& options) : options_(options) {
  if (options.path.empty()) {
    return;
  }
  file_.emplace(options.path).write("tick,body,x,y,z,qx,qy,qz,qw,vx,vy,vz,wx,wy,wz,awake\n");
  for (const std::string& list : options.only) {
    // A name may itself hold a comma.
    seen_[scene::composed(list)] = false;
    for (const std::string& name : split_at_commas(list)) {
      seen_[scene::composed(name)] = false;
    }
  }
}

void Trace::write(const Simulation& simulation) {
  if (!is_due(simulation.tick())) {
    return;
  }
  const World& world = simulation.world();
  for (const BodyId body : world.bodies()) {
    if (wants(world.name(body))) {
      file_->write(row(simulation.tick(), marker_of(world, body)));
    }
  }
  write(simulation.tick(), world.markers());
}

void Trace::write(TickNumber tick, std::span<const Marker> markers) {
  for (const Marker& marker : markers) {
    if (file_ && wants(marker.name)) {
      file_->write(row(tick, marker));
    }
  }
}

void Trace::finish(const Report& report) {
  if (!file_) {
    return;
  }
  file_->close();
  for (const std::string& list : options_.only) {
    for (const std::string& name : split_at_commas(list)) {
      if (!was_seen(list) && !was_seen(name)) {
        report.warn(fmt::format("--only: no body is named '{}'", name));
      }
    }
  }
}

bool Trace::wants(const std::string& name) {
  if (name.empty() || seen_.empty()) {
    return !name.empty();
  }
  const auto found = seen_.find(scene::composed(name));
  if (found != seen_.end()) {
    found->second = true;
  }
  return found != seen_.end();
}

bool Trace::was_seen(const std::string& name) const { return seen_.at(scene::composed(name)); }

}  // namespace pawl::app
