#include "bench/versus/engine.hpp"

namespace pawl::bench {
namespace {

/// By the shortest way. The two must not be opposite.
Quaternion turn_between(const Vector3& from, const Vector3& to) {
  const Vector3 axis = cross(normalized(from), normalized(to));
  return normalized(Quaternion{axis.x, axis.y, axis.z, 1 + dot(normalized(from), normalized(to))});
}

Pose seen_from(const BodyDef& body, const Pose& pose) {
  const Quaternion back = inverse(body.rotation);
  return {rotate(back, pose.position - body.position), back * pose.rotation};
}

class PawlReplica final : public Replica {
 public:
  explicit PawlReplica(const Scene& scene) : world_(build(scene)), bodies_(world_.bodies()) {}

  void step() override { world_.step(); }
  [[nodiscard]] double height(std::size_t body) const override { return real(world_.pose(bodies_[body]).position.y); }
  [[nodiscard]] bool is_awake(std::size_t body) const override { return world_.is_awake(bodies_[body]); }

 private:
  World world_;
  std::vector<BodyId> bodies_;
};

}  // namespace

Engine pawl_engine() {
  return {"Pawl", std::string(program_version()) + " (" + std::string(to_string(best_kernel())) + ")",
          [](const Scene& scene, std::span<const float> /*masses*/) -> std::unique_ptr<Replica> {
            return std::make_unique<PawlReplica>(scene);
          }};
}

JointFrames frames_of(const Scene& scene, const SceneJoint& joint) {
  const JointDef& definition = joint.definition;
  const Vector3 z{0, 0, 1};
  const Quaternion along_axis = definition.axis.z < 0 ? turn_between(-z, definition.axis) * Quaternion{1, 0, 0, 0}
                                                      : turn_between(z, definition.axis);
  const Quaternion lean = turn_between(definition.axis, definition.cone_axis.value_or(definition.axis));
  return {seen_from(joint.a ? scene.bodies[*joint.a] : BodyDef{}, {definition.anchor, lean * along_axis}),
          seen_from(scene.bodies[joint.b], {definition.anchor, along_axis})};
}

float friction_of(const JointDef& joint) { return joint.motor ? real(joint.motor->max_force.to_fixed()) : 0; }

}  // namespace pawl::bench
