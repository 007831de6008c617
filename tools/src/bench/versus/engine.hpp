// What an engine must offer to be timed beside the others.
#pragma once

#include <cmath>
#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "bench/scenes.hpp"

namespace pawl::bench {

/// A scene, as one engine simulates it on one thread. Bodies go by their positions in the scene.
class Replica {
 public:
  Replica() = default;
  Replica(const Replica&) = delete;
  Replica& operator=(const Replica&) = delete;
  virtual ~Replica() = default;

  virtual void step() = 0;
  [[nodiscard]] virtual double height(std::size_t body) const = 0;
  [[nodiscard]] virtual bool is_awake(std::size_t body) const = 0;
};

struct Engine {
  std::string name{};
  std::string version{};
  /// Null if the engine lacks a feature of the scene. The masses are Pawl's, so that all engines get the same.
  std::unique_ptr<Replica> (*replicate)(const Scene& scene, std::span<const float> masses) = nullptr;
};

Engine pawl_engine();
Engine bullet_engine();
Engine jolt_engine();

/// The whole of `main`. The first engine is the one whose time is divided by the others'.
int compare_engines(std::vector<Engine> engines, std::span<char*> arguments);

inline float real(Fixed value) {
  return static_cast<float>(std::ldexp(static_cast<double>(value.raw()), -Fixed::fraction_bits));
}

/// Where a joint sits on each body, in that body's frame. Their z is the joint's axis, or on a that of its cone.
struct JointFrames {
  Pose on_a{};
  Pose on_b{};
};

JointFrames frames_of(const Scene& scene, const SceneJoint& joint);
/// The torque with which a joint resists turning.
float friction_of(const JointDef& joint);

/// Makes one of an engine's shapes for each distinct one of a scene, as the engines' manuals advise.
template <class Made>
class ShapeCache {
 public:
  /// Valid until the next call.
  template <class Maker>
  const Made& get(const Shape& shape, const Maker& maker) {
    for (const auto& [known, made] : shapes_) {
      if (known == shape) {
        return made;
      }
    }
    return shapes_.emplace_back(shape, std::visit(maker, shape)).second;
  }

 private:
  std::vector<std::pair<Shape, Made>> shapes_;
};

}  // namespace pawl::bench
